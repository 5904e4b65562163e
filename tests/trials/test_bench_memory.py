from countersign.trials.bench.memory import measure


def test_a_daemon_that_has_answered_mail_is_small_again_when_idle():
    at_start, idle, _, highest, _ = measure(10)
    assert at_start.met and idle.met
    assert at_start.value < idle.value < highest.value
