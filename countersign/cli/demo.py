import click

from countersign.cli.console import console_app, practice_visits
from countersign.cli.day import print_day
from countersign.cli.replay import model_settings
from countersign.cli.scenes import print_scenes
from countersign.cli.terminal import progress, stop_signal
from countersign.domain.clock import system_clock
from countersign.pipeline.desk import DEFAULT_PORT
from countersign.trials import agents_demo, inboxes
from countersign.trials.demo import play_day
from countersign.trials.stage import Stage, staged
from countersign.web.doors import demo_door
from countersign.web.server import serving


@click.command("demo")
@click.option("--once", is_flag=True, help="Print the day and exit.")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True)
@click.option("--model", metavar="NAME", help="builtin, or any litellm model name.")
@click.option("--agents", is_flag=True, help="Tell the story of agents that spend under mandates instead.")
def demo_command(once: bool, port: int, model: str | None, agents: bool) -> None:
    """Play an invented shop's day through the real daemon, on loopback and the simulated PayPal."""
    if agents:
        _agents(once, port, model)
        return
    day = inboxes.load("demo", system_clock())
    with staged(day.records, model_settings(model)) as stage:
        results = []
        with progress("A day at the shop", len(day.mails)) as advance:
            for result in play_day(stage, day):
                results.append(result)
                advance(1)
        print_day(f"A day at {day.records.shop.name}", results, day.records.shop.currency)
        if not once:
            _serve(stage, port, "practice.index", "Try the guard yourself, and see this day on the Dashboard")


def _agents(once: bool, port: int, model: str | None) -> None:
    records = agents_demo.records()
    with staged(records, {**model_settings(model), **agents_demo.SETTINGS}) as stage:
        scenes = list(agents_demo.play(stage.shop.desk))
        moved = [each["amount"] for each in stage.shop.simulator.books()]
        print_scenes(f"Agents at {records.shop.name}", scenes, moved, records.shop.currency)
        if not once:
            _serve(stage, port, "oversight.index", "Sign the waiting basket, and see each agent's record")


def _serve(stage: Stage, port: int, landing: str, invitation: str) -> None:
    desk, stop = stage.shop.desk, stop_signal()
    with practice_visits() as visits:
        app = console_app(desk, stage.shift.not_ready, visits)
        way_in = demo_door.add_to(app, landing)
        with serving(app, port) as port:
            desk.local_url = f"http://127.0.0.1:{port}"
            click.echo(f"\n{invitation}:\n\n  {desk.local_url}{way_in}\n")
            click.echo("Press Ctrl-C to stop.")
            stop.wait()
