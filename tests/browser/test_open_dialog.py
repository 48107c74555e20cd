"""The Open dialog on files that need more than one look."""

import os

from playwright.sync_api import expect

HIRED = "hired,team,score,tier\n" + "".join(
    f"{int(k % 3 == 1)},{('red', 'green', 'blue')[k % 5 % 3]},{410 + 7 * k},{k % 4}\n" for k in range(16)
)


def choose(user, folder, button="Choose a file", **texts):
    if not user.page.locator("#open-dialog[open]").count():
        user.press("Open your own data")
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    with user.page.expect_file_chooser() as chooser:
        user.press(button)
    chooser.value.set_files([folder / name for name in texts])


def expect_message(user, text):
    expect(user.page.locator("#open-dialog .message")).to_contain_text(text)


def test_another_target_and_a_column_of_words_are_chosen(visit, tmp_path):
    user = visit()
    dialog = user.page.locator("#open-dialog")
    choose(user, tmp_path, hired=HIRED)
    expect_message(user, "16 rows, 2 inputs, 4 classes")
    expect(dialog.locator(".notes")).to_contain_text("“team”. Tick a column")
    expect(dialog).not_to_contain_text("_column")
    assert user.serious_violations() == []
    user.press(dialog.locator("th", has_text="hired").get_by_role("button", name="Make this the target"))
    expect_message(user, "16 rows, 2 inputs, 2 classes")
    dialog.get_by_role("checkbox", name="team").check()
    expect_message(user, "16 rows, 5 inputs, 2 classes")
    user.press("Use these data")
    user.until("stretch().data.name === 'hired'")
    assert user.state("stretch().data.inputs[0]") == [0, 0, 1, 410, 0]

    for text, message in ((HIRED.replace("red", "amber"), "same"), (HIRED, None)):
        choose(user, tmp_path, held=text)
        dialog.get_by_label("Target").select_option("1")
        expect_message(user, "2 inputs, 2 classes")
        dialog.get_by_role("checkbox", name="team").check()
        user.press("Use as test set")
        if message:
            expect_message(user, message)
    user.until("state.run?.info?.shape.test_rows === 16")


def test_two_files_are_joined_and_a_mended_one_is_asked_for_again(visit, tmp_path):
    user = visit()
    inputs = "1.5 2.25\n3.5 4.25\n5.5 7.25\n"
    choose(user, tmp_path, y="1\n0\n", x=inputs)
    expect_message(user, "The inputs have 3 rows, but the labels file has 2 labels")
    (tmp_path / "y").write_text("1\n0\n1\n")
    os.utime(tmp_path / "y", (0, 2e9))
    user.page.get_by_label("Decimal mark").select_option("point")
    expect_message(user, "“y” was changed or moved after you chose it")
    choose(user, tmp_path, "Choose the labels", y="1\n0\n1\n")
    expect_message(user, "3 rows, 2 inputs, 2 classes")

    os.utime(tmp_path / "x", (0, 2e9))
    user.press("Use these data")
    expect_message(user, "“x” was changed or moved after you chose it")
    choose(user, tmp_path, x=inputs.replace("1.5", "9.5"))
    expect_message(user, "3 rows, 2 inputs, 2 classes")
    expect(user.page.get_by_label("Decimal mark")).to_have_value("point")
    user.press("Use these data")
    user.until("stretch().data.name === 'x'")
    assert user.state("[stretch().data.inputs[0], stretch().data.targets]") == [[9.5, 2.25], [1, 0, 1]]
