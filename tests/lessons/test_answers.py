import subprocess
from pathlib import Path


def test_the_page_reads_answers_as_students_type_them():
    done = subprocess.run(
        ["node", Path(__file__).with_name("answers.test.js")], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
