"""Takes mail over SMTP, if the owner has asked for that."""

from countersign.daemon.loops import Loop, Shift
from countersign.domain.email import Intake
from countersign.pipeline.post.intake import receive


def loops(shift: Shift) -> list[Loop]:
    desk = shift.desk
    if "LISTEN" not in desk.home.settings:
        return []
    from countersign.mail.listener import Listener, door_of

    aliases = desk.home.settings.get("LISTEN_ALIASES", "").lower().replace(",", " ").split()
    listener = Listener(
        door_of(desk.home),
        recipients=lambda: {desk.shop().address.lower(), *aliases},
        keep=lambda raw: receive(desk, raw, Intake.SMTP),
    )
    return [lambda: listener.serve(shift.stopping)]
