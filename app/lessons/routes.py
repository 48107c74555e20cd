"""The lessons' pages."""

from fastapi import APIRouter, Request, Response

from app.lessons.lesson import Lesson
from app.lessons.library import Library
from app.pages import render, render_playground

pages = APIRouter(include_in_schema=False)


def _library(request: Request) -> Library:
    library: Library = request.app.state.lessons
    return library


@pages.get("/lessons")
def list_lessons(request: Request) -> Response:
    return _list_page(request)


@pages.get("/lessons/{slug}")
def lesson_page(request: Request, slug: str) -> Response:
    lesson, following = _library(request).find(slug) or (None, None)
    if not isinstance(lesson, Lesson):
        return _list_page(request, missing=slug)
    page = {"slug": slug, "title": lesson.title, "steps": lesson.steps, "following": following}
    return render_playground(request, "lesson.html", lesson=page)


def _list_page(request: Request, missing: str | None = None) -> Response:
    teachers = _library(request).teachers()
    return render(
        request,
        "lessons.html",
        404 if missing else 200,
        missing=missing,
        built_in=_library(request).course(),
        teachers=teachers.lessons,
        faults=teachers.faults,
    )
