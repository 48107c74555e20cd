"""The site as a folder of files."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

from app.joining import FOLDER
from app.site.contents import Contents, policy_tag
from app.site.packages import SiteError
from app.site.pages import rendered

# Marks a folder as a site, and lists what the build wrote there.
MANIFEST = "perceptron-playground-site.json"
SERVICE_WORKER = FOLDER / "js/client/offline.js"


def files_of(contents: Contents) -> dict[str, bytes]:
    """Pages come after all that they load, for a host that serves the folder while it is written."""
    files = {"licences.txt": contents.licences.encode()}

    def add(name: str, ending: str, text: str) -> str:
        """Its address holds a version, so that no cache can mix two builds."""
        files[address := f"files/{name}-{_version(text.encode())}.{ending}"] = text.encode()
        return address

    addresses = {name: add(name, "js", script) for name, script in contents.scripts.items()}
    logo = add("logo", "svg", (FOLDER / "logo.svg").read_text("utf-8"))
    inline, pages = contents.bundle["inline"], {}
    # Every page lies at the top under a name of its own, since not every host has index pages.
    for name, page in rendered(contents.course, "folder", lambda name: f"./{quote(name)}.html", logo).items():
        sheet = add("styles", "css", css := contents.sheet(page))
        styles = f'<link rel="stylesheet" href="{sheet}">'
        if name == "index":  # the first points wait for no other file
            styles = f'<style data-href="{sheet}">{css}</style>'
        head = (
            # Canvas sends each file from another origin, whose name the build cannot know.
            policy_tag("*", [inline]),
            styles,
            f'<script defer src="{addresses["first"]}"></script>',
            contents.site_tag(page, addresses),
        )
        html = page.html.replace("<!--files-->", "\n".join(head), 1)
        pages[f"{name}.html"] = html.replace("<!--inline-->", f"<script>{inline}</script>", 1).encode()
    files |= pages
    version = _version(b"".join(name.encode() + content for name, content in files.items()))
    header = f"self.SITE = {json.dumps({'version': version, 'files': sorted(files)})};\n"
    # GitHub Pages would otherwise pass the files through Jekyll.
    return {**files, "offline.js": header.encode() + SERVICE_WORKER.read_bytes(), ".nojekyll": b""}


def earlier_files(out: Path) -> set[str]:
    if not out.exists() or (out.is_dir() and not any(out.iterdir())):
        return set()
    try:
        names = json.loads((out / MANIFEST).read_text("utf-8"))
        return {name for name in names if (out / name).resolve().is_relative_to(out.resolve())}
    except (OSError, ValueError, TypeError):
        raise SiteError(
            f"{out} is not an earlier site, so it is left alone. Name a new or empty folder."
        ) from None


def write(out: Path, files: Mapping[str, bytes]) -> None:
    """Of an earlier site, only the build's own files are replaced."""
    earlier = earlier_files(out)
    listed = sorted({*earlier, *files})  # first both, so that an interrupted build can be repeated
    for name, content in {MANIFEST: json.dumps(listed).encode(), **files}.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(content)
    for name in earlier - files.keys():
        (out / name).unlink(missing_ok=True)
        for folder in (out / name).parents:
            if folder.is_relative_to(out) and folder.is_dir() and not any(folder.iterdir()):
                folder.rmdir()
    (out / MANIFEST).write_text(json.dumps(sorted(files), indent=0))


def _version(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
