"""What a teacher prepares: scenarios, lessons and exercises. docs/teachers.md is the manual."""

from typing import TYPE_CHECKING

from perceptron_playground.common.lazy import imported_on_use

if TYPE_CHECKING:
    from perceptron_playground.course.exercises.exercise import Exercise as Exercise
    from perceptron_playground.course.lessons.course import Course as Course
    from perceptron_playground.course.lessons.course import read_lesson as read_lesson
    from perceptron_playground.course.lessons.format import Tab as Tab
    from perceptron_playground.course.lessons.goals import GoalView as GoalView
    from perceptron_playground.course.lessons.lesson import Lesson as Lesson
    from perceptron_playground.course.lessons.source import slug_of as slug_of
    from perceptron_playground.course.lessons.yaml_file import LessonFault as LessonFault
    from perceptron_playground.course.scenario import Scenario as Scenario

_HOMES = {
    "Course": "lessons.course",
    "Exercise": "exercises.exercise",
    "GoalView": "lessons.goals",
    "Lesson": "lessons.lesson",
    "LessonFault": "lessons.yaml_file",
    "Scenario": "scenario",
    "Tab": "lessons.format",
    "read_lesson": "lessons.course",
    "slug_of": "lessons.source",
}
# So exercises and lessons do not wait for each other.
__getattr__ = imported_on_use(__name__, _HOMES)
