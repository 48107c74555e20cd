"""The pages of the lessons, of Practice and of homework."""

from fastapi import APIRouter, Request, Response

from app.pages import render, render_playground, same_for_all
from perceptron_playground.course import Course, Exercise, Lesson

router = APIRouter(include_in_schema=False)


def _course(request: Request) -> Course:
    course: Course = request.app.state.lessons
    return course


@router.get("/lessons")
def list_lessons(request: Request) -> Response:
    return _list_page(request)


@router.get("/lessons/{slug}")
def lesson_page(request: Request, slug: str) -> Response:
    lesson, following = _course(request).find(slug) or (None, None)
    if not isinstance(lesson, Lesson):
        return _list_page(request, missing=slug)
    steps = [step.as_json() for step in lesson.steps]
    page = {"slug": slug, "title": lesson.title, "steps": steps, "practice": lesson.practice}
    return render_playground(request, "lesson.html", guided=True, lesson=page | {"following": following})


@router.get("/practice")
def practice_page(request: Request) -> Response:
    def write() -> Response:
        return render_playground(request, "practice.html", guided=True, practice={"kinds": Exercise.kinds()})

    return same_for_all(request, write)


@router.get("/homework")
def homework_page(request: Request) -> Response:
    return render_playground(request, "homework.html", practice={"kinds": Exercise.kinds()})


def _list_page(request: Request, missing: str | None = None) -> Response:
    teachers = _course(request).teachers()
    return render(
        request,
        "lessons.html",
        404 if missing else 200,
        missing=missing,
        built_in=_course(request).outlines(),
        teachers=teachers.lessons,
        faults=teachers.faults,
    )
