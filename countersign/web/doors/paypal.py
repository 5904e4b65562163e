"""Where PayPal posts its events."""

from flask import Blueprint, request

from countersign.paypal.webhooks import EVENT_BYTES_MAX
from countersign.pipeline.paypal import paypal_events
from countersign.web.frame.context import current_desk, self_authenticating
from countersign.web.frame.rates import rate_limited

# Each post costs a call to PayPal. It sends again what is turned away.
EVENTS_A_MINUTE = 300

blueprint = self_authenticating(Blueprint("paypal", __name__))


@blueprint.post(paypal_events.PATH)
@rate_limited(EVENTS_A_MINUTE)
def webhook() -> dict[str, bool]:
    request.max_content_length = EVENT_BYTES_MAX
    paypal_events.receive(current_desk(), dict(request.headers), request.get_data())
    return {"received": True}
