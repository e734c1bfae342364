"""Limits of containers, read from a mock of Linux's files."""

import pytest

from sokoban.runtime import machine


@pytest.fixture
def system(tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "_ROOT", tmp_path)
    monkeypatch.setattr(machine, "_physical_bytes", lambda: 1000)
    monkeypatch.setattr("os.sched_getaffinity", lambda pid: set(range(8)), raising=False)

    def make(groups, files):
        for name, text in {"../../../proc/self/cgroup": groups, **files}.items():
            path = (tmp_path / "sys/fs/cgroup" / name).resolve()
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        return machine.default_memory_bytes.__wrapped__(), machine.available_cores()

    return make


def test_no_limits(system):
    assert system("0::/\n", {"memory.max": "max\n", "cpu.max": "max 100000\n"}) == (500, 8)


def test_the_tightest_of_nested_groups(system):
    files = {"a/memory.max": "400\n", "a/b/memory.max": "600\n", "a/b/cpu.max": "250000 100000\n"}
    assert system("0::/a/b\n", files) == (200, 3)


def test_the_older_layout(system):
    files = {
        "memory/job/memory.limit_in_bytes": "300\n",
        "cpu/cpu.cfs_quota_us": "200000\n",
        "cpu/cpu.cfs_period_us": "100000\n",
    }
    assert system("5:memory:/job\n4:cpu,cpuacct:/job\n", files) == (150, 2)
