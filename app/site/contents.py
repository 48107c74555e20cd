"""What both forms of a site consist of: scripts that each hand one file's content to the page."""

import gzip
import json
from base64 import b64encode
from dataclasses import dataclass
from pathlib import Path

from app.boot import page_data
from app.joining import policy_hash
from app.site import engine
from app.site.bundle import Bundle, bundle
from app.site.notices import licence_notices
from app.site.pages import Page, json_tag, recordings
from perceptron_playground.course import Course

# The progress bar moves with each piece. Some hosts also refuse a file above 2 MB.
PIECE_CHARACTERS = 1_800_000
# In a web worker of its own, the file starts by itself.
_WORKER = """{
function engine(port) {"use strict";
%s
worker.serve(port, (fetch) => {%s
return pyodide;});
}
self.document ? %s : engine(self);
}"""


@dataclass(frozen=True)
class Contents:
    """`scripts` are in the order in which a visit needs them."""

    course: Course
    bundle: Bundle
    scripts: dict[str, str]
    archives: dict[str, list[str]]
    recorded: list[str]
    licences: str

    def sheet(self, page: Page) -> str:
        return "".join(self.bundle["sheets"][name] for name in page.sheets)

    def site_tag(self, page: Page, addresses: dict[str, str] | None) -> str:
        """What static/js/client/site-files.js reads."""
        site = {"modules": page.modules, "archives": self.archives, "recorded": self.recorded}
        return json_tag("site", site | {"addresses": addresses})


def gather(downloads: Path, course: Course) -> Contents:
    bundled, others, recorded = bundle(downloads), engine.third_party(downloads), recordings()
    pyodide, plotly = ((others / name).read_text("utf-8") for name in ("pyodide.js", "plotly.js"))
    packed = {f"recording-{preset}": gzip.compress(run, mtime=0) for preset, run in recorded.items()}
    shared = json.dumps(page_data(), separators=(",", ":"))
    scripts = {
        "first": f"self.playgroundBoot = JSON.parse({json.dumps(shared)});\n{bundled['first']}",
        **{name: _handing_over(name, f'"{b64encode(content).decode()}"') for name, content in packed.items()},
        "later": bundled["later"],
        "plotly": f"{plotly}\n;{_handing_over('plotly', 'self.Plotly')}",
        "worker": _WORKER % (bundled["worker"], pyodide, _handing_over("worker", "engine")),
    }
    binaries = {name: (others / f"{name}.bin").read_bytes() for name in ("python", "stdlib", "packages")}
    archives: dict[str, list[str]] = {}
    for name, content in (binaries | {"playground": engine.own_code(downloads, course.folder)}).items():
        text = b64encode(content).decode()
        for start in range(0, len(text), PIECE_CHARACTERS):
            archives.setdefault(name, []).append(piece := f"{name}-{start // PIECE_CHARACTERS + 1}")
            scripts[piece] = _handing_over(piece, f'"{text[start : start + PIECE_CHARACTERS]}"')
    return Contents(course, bundled, scripts, archives, list(recorded), licence_notices(downloads))


def _handing_over(name: str, value: str) -> str:
    return f'(self.playgroundFiles["{name}"] = {value})'


def policy_tag(sources: str, inline_scripts: list[str]) -> str:
    """Of inline scripts, only these run. `sources` are the places that the site's files may come from."""
    hashes = " ".join(map(policy_hash, inline_scripts))
    policy = (
        f"default-src 'self'; script-src {sources} blob: 'wasm-unsafe-eval' {hashes}; "
        f"style-src {sources} 'unsafe-inline'; img-src {sources} data: blob:; media-src blob:; "
        "object-src 'none'; base-uri 'none'; form-action 'none'"
    )
    return f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
