import asyncio
import gzip
import json

import psutil
import pytest

from normnorm.server.jobs import scheduler as scheduling
from normnorm.server.jobs import workers
from normnorm.server.jobs.calls import Busy, Call
from normnorm.server.jobs.scheduler import Jobs
from normnorm.server.jobs.worker import FAULT
from tests.support.waiting import run


@pytest.fixture(scope="module")
def jobs():
    return Jobs()


async def ask(jobs, name, version="1", **values):
    call = Call(f"tests.server.work:{name}", json.dumps(values).encode(), {})
    return json.loads(gzip.decompress(await jobs.reply(call, version)))


async def until(holds):
    async with asyncio.timeout(60):
        while not holds():
            await asyncio.sleep(0.01)


def lines(log):
    return log.read_text().split() if log.exists() else []


def test_a_refusal_reaches_the_visitor_and_a_fault_is_logged_without_its_data(jobs, caplog):
    assert run(ask(jobs, "refuse", text="Too few.")) == {"error": "Too few."}
    assert run(ask(jobs, "fail", secret="Ada's mark")) == {"error": FAULT}
    assert "KeyError" in caplog.text
    assert "Ada" not in caplog.text


@pytest.mark.parametrize("can_fork", {workers.CAN_FORK, False})
def test_a_crash_is_an_error_and_the_next_request_is_answered(monkeypatch, capfd, can_fork):
    monkeypatch.setattr(workers, "CAN_FORK", can_fork)
    jobs = Jobs()
    assert run(ask(jobs, "crash", secret="Ada's mark")) == {"error": scheduling.CRASHED}
    assert run(ask(jobs, "burn", seconds=0, mark=7)) == {"answer": 7}
    assert "Ada" not in "".join(capfd.readouterr())


@pytest.mark.parametrize("can_fork", {workers.CAN_FORK, False})
def test_a_worker_that_was_killed_while_idle_is_replaced_and_no_request_is_blamed(monkeypatch, can_fork):
    monkeypatch.setattr(workers, "CAN_FORK", can_fork)
    jobs = Jobs()
    killed = run(ask(jobs, "process_id", mark=1))["answer"]
    psutil.Process(killed).kill()
    assert run(ask(jobs, "process_id", mark=2))["answer"] != killed


def test_a_job_gets_the_long_lanes_memory_and_no_more(jobs):
    assert run(ask(jobs, "hoard", megabytes=150)) == {"answer": 150}
    assert run(ask(jobs, "hoard", megabytes=1500)) == {"error": scheduling.TOO_COSTLY}


def test_equal_requests_run_once_until_the_source_changes(jobs, tmp_path):
    async def a_class(version):
        asking = [ask(jobs, "burn", version, seconds=0.02, log=str(tmp_path / "log"), mark=3) for _ in range(12)]
        return await asyncio.gather(*asking)

    assert run(a_class("1")) == run(a_class("1")) == [{"answer": 3}] * 12
    assert lines(tmp_path / "log") == ["start", "end"]
    run(a_class("2"))
    assert lines(tmp_path / "log") == ["start", "end"] * 2


def test_a_small_job_passes_large_ones_and_those_are_dropped_when_their_visitors_leave(jobs, tmp_path):
    log = tmp_path / "log"

    async def story():
        large = [asyncio.create_task(ask(jobs, "burn", "2", seconds=50, log=str(log), mark=k)) for k in range(20)]
        await until(lambda: len(lines(log)) >= 2)
        assert await ask(jobs, "burn", "2", seconds=0, mark=1) == {"answer": 1}
        assert len(lines(log)) < 10
        for task in large:
            task.cancel()
        # This needs the long lane, which the others would hold for longer than it may wait.
        assert await ask(jobs, "hoard", "2", megabytes=100) == {"answer": 100}

    run(story())
    assert "end" not in lines(log)


def test_a_shared_job_goes_on_while_one_visitor_still_waits(jobs, tmp_path):
    async def story():
        first, second = (
            asyncio.create_task(ask(jobs, "burn", "2", seconds=0.15, log=str(tmp_path / "log"))) for _ in range(2)
        )
        await until(lambda: lines(tmp_path / "log"))
        first.cancel()
        return await second

    assert run(story()) == {"answer": 0}


def test_past_the_limit_of_jobs_a_visitor_is_told_to_wait(jobs, monkeypatch):
    monkeypatch.setattr(scheduling, "MOST_JOBS", 2)

    async def three():
        asking = [ask(jobs, "burn", "2", seconds=0, mark=100 + k) for k in range(3)]
        return await asyncio.gather(*asking, return_exceptions=True)

    *answered, refused = run(three())
    assert answered == [{"answer": 100}, {"answer": 101}]
    assert isinstance(refused, Busy)
