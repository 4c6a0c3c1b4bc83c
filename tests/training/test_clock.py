from seqmnist.training import clock


def test_a_sleep_is_not_counted(monkeypatch):
    times = {"perf_counter": 0.0, "process_time": 0.0}
    for name in times:
        monkeypatch.setattr(clock.time, name, lambda name=name: times[name])
    stopwatch = clock.Stopwatch()
    times.update(perf_counter=2.0, process_time=3.5)  # two lanes at work
    assert stopwatch() == 2
    times.update(perf_counter=3600)
    assert stopwatch() == 4
