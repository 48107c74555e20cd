"""One exercise as an exam question, with its worked solution."""

from perceptron_playground.course.exercises.exercise import Exercise
from perceptron_playground.course.exercises.markup import Markup
from perceptron_playground.course.homework import latex, pages


def exam_question(exercise: Exercise) -> dict[str, str]:
    """`question.tex` and `solution.tex` are to paste into a document.

    `exam.tex` and `exam.html` are whole documents with both, the solution on a page of its own.
    """
    title, paper = exercise.question["title"], Markup()
    solved = f"{title}: solution"
    question, solution = latex.question(exercise.question, title), latex.solution(exercise.solution, solved)
    parts = (
        pages.part(title, paper.question(exercise.question)),
        pages.part(solved, paper.solution(exercise.solution)),
    )
    return {
        "question.tex": latex.to_paste(question),
        "solution.tex": latex.to_paste(solution),
        "exam.tex": latex.document([question, r"\clearpage", solution]),
        "exam.html": pages.document(title, *(f"<article>{part}</article>" for part in parts)).decode(),
    }
