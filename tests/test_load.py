"""The load test's own arithmetic, and its students against real servers. Nothing here is timed."""

import asyncio

import pytest

from benchmarks.harness import BASELINE
from benchmarks.load import students
from benchmarks.load.classes import capacity
from benchmarks.load.servers import one_server, two_replicas
from benchmarks.load.students import BaselineStudent, CourseStudent
from benchmarks.load.tab import new_tab
from benchmarks.load.tally import Tally
from pages.regression import REGRESSION


@pytest.mark.parametrize(("most", "found"), [(0, 0), (30, 25), (130, 125), (1000, 337)])
def test_the_capacity_is_a_class_that_was_held(most, found):
    assert capacity(lambda count: count <= most, 100) == found


def test_a_class_is_held_only_if_responses_and_reruns_are_quick_and_nothing_fails():
    quick, slow = [0.1] * 95 + [9] * 5, [0.1] * 94 + [0.5] * 6
    assert Tally(quick, quick).held
    assert not any(tally.held for tally in (Tally(slow, quick), Tally(quick, slow), Tally(quick, quick, errors=1)))


def test_the_baselines_student_moves_its_slider():
    async def charts(address):
        async with new_tab(address) as tab:
            student, seen = BaselineStudent(tab, 0, Tally()), set()
            await student.arrive()
            for _ in range(2):
                await student.act()
                seen |= {each.plotly_chart.spec for each in student.drawn if each.HasField("plotly_chart")}
            return seen

    with one_server(BASELINE) as site:
        assert len(asyncio.run(charts(site.address))) == 4


def test_behind_two_replicas_each_visitor_at_one_address_keeps_their_upload(monkeypatch):
    """All 20 would land on the same replica once in half a million runs."""
    monkeypatch.setattr(students, "NEW_LESSON", 0)
    monkeypatch.setattr(students, "NEW_VIEW", 0)

    async def visit(site, seed, together):
        async with new_tab(site.address) as tab:
            student, column = CourseStudent(tab, seed, Tally()), f"mine{seed}"
            await student.enter(REGRESSION)
            await tab.upload("table", ("mine.csv", f"x,{column}\n".encode() + b"1.5,2.5\n2.5,4.5\n3.5,5.5\n4.5,9.5\n"))
            await student.visit(REGRESSION, {"data": ["upload"]})
            assert student.shown["query"]["y"] == [column]
            await together.wait()
            sockets = [sum(each.status == "ESTABLISHED" for each in one.net_connections()) for one in site.processes]
            await together.wait()
            await student.act()
            student.stop_looking_ahead()
            return sockets, student.tally.errors

    async def everyone(site):
        together = asyncio.Barrier(20)
        return await asyncio.gather(*(visit(site, seed, together) for seed in range(20)))

    with two_replicas() as site:
        sockets, errors = zip(*asyncio.run(everyone(site)), strict=True)
    assert min(sockets[0]) > 0
    assert not any(errors)


def test_a_student_who_reads_the_code_is_sent_it():
    async def code(address):
        async with new_tab(address) as tab:
            student = CourseStudent(tab, students.READERS, Tally())
            await student.enter(REGRESSION)
            await student.visit(REGRESSION, {"degree": ["7"]})
            await student.catch_up()
            return "".join(each.code.code_text for each in student.drawn)

    with one_server() as site:
        assert "degree = 7" in asyncio.run(code(site.address))
