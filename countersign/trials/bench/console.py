"""The lines of `commands` for the console: its forms, and the pages and downloads that `pages` cannot reach.

A form's line names its fields. Words after `#` tell apart the rows of one route.
"""

from countersign.store.logins import Pass
from countersign.store.tables.logins import logins
from countersign.store.tables.mail import outbox
from countersign.trials.bench.lines import Adds, Lines, entry

_AGENT, _BASKETS = "/oversight/agents/$agent", "/oversight/baskets"
_SUPPLIER = "name=$name payee=$name@wicks.example contacts=$name@wicks.example"
_PDF = r"(?s)\A%PDF.*%%EOF"

PAGES: Lines = {
    f"GET {_AGENT}": r"(?s)Latest requests.*/verify/",
    f"GET {_AGENT}/track-record.json": '"signature"',
    "GET /oversight/contests/$contest/evidence.pdf": _PDF,
    "GET /oversight/contests/$contest/evidence.md": "It never came",
    "GET /oversight/contests/$contest/evidence.json": '(?s)It never came.*"signature"',
    f"GET {_BASKETS}/$basket": r"(?s)4\.00.*Run it now",
    "GET /disputes/$dispute": "(?s)It came broken.*Send the evidence",
    "GET /disputes/$dispute/evidence.pdf": _PDF,
    "GET /disputes/$dispute/evidence.md": "It came broken",
    "GET /disputes/$dispute/evidence.json": '(?s)It came broken.*"signature"',
    "GET /static/console.css": r"\.shell",
}

FORMS: Lines = {
    "POST /queue/$hold answer=approve # approve": entry("outcome"),
    "POST /queue/$hold answer=refuse # decline": entry("approval"),
    "POST /queue/$strangers_hold answer='ask payer' # ask the payer": Adds(outbox),
    "POST /queue/$mailed_invoice answer=accept # accept": "is accepted",
    "POST /queue/$question answer=send text=Gladly. # reply": entry("owner's reply"),
    "POST /queue/$question answer=keep knowledge=$name # keep as knowledge": entry("knowledge"),
    "POST /queue/$question answer=close # close": entry("closed"),
    "POST /queue/$question answer='take over' # take over": entry("taken over"),
    "POST /queue/$taken_over answer='hand back' # hand back": entry("handed back"),
    "POST /queue/$hold answer='return received' order=$order # return received": entry("return received"),
    "POST /queue/close item=$question": entry("closed"),
    "POST /dashboard/assistant question='What happened to $person?'": r"30\.00",
    "POST /disputes/$new_dispute shown=$fingerprint notes=Delivered. carrier=UPS": entry("evidence sent"),
    f"POST {_AGENT}/sign mandate=$draft_mandate": entry("mandate"),
    f"POST {_AGENT}/discard mandate=$draft_mandate": entry("mandate discarded"),
    f"POST {_AGENT}/revoke mandate=$mandate": entry("mandate revoked"),
    f"POST {_AGENT}/preferences name=colour value=$name": entry("agent preference"),
    f"POST {_AGENT}/contest purchase=$purchase reason=Late.": entry("contest"),
    "POST /oversight/agents/$other_agent/stop": entry("agent stopped"),
    "POST /oversight/keys key=$new_key label=Laptop": entry("owner key"),
    "POST /oversight/keys/withdraw key=$enrolled_key": "Mandates revoked: 1",
    f"POST {_BASKETS} agent=$agent title=$name": "<h1>$name",
    f"POST {_BASKETS}/prices supplier=$other_supplier file=@$price_list": entry("price list"),
    f"POST {_BASKETS}/$draft_basket/lines supplier=$supplier sku=W-2": r"(?s)7\.50.*Line 3 is added",
    f"POST {_BASKETS}/$draft_basket/lines/1/remove": r"(?s)2\.50.*Line 1 is removed",
    f"POST {_BASKETS}/$basket/run": "Lines allowed: 2,",
    "POST /setup/limits/preview words='Refund up to 80 dollars per order.'": r"(?s)80\.00.*What it would have meant",
    "POST /setup/limits refund_each=80.00": entry("policy"),
    "POST /setup/mode mode=approve # mode": entry("policy"),
    "POST /setup/mode paused=yes # pause": "The shop is paused",
    "POST /setup/shop name=$name": entry("policy"),
    "POST /setup/alerts alerts_an_hour=5 digest_hour=$hour": entry("preferences"),
    "POST /setup/knowledge text=$name # keep": entry("knowledge"),
    "POST /setup/knowledge remove=yes was='$knowledge' # remove": entry("knowledge"),
    f"POST /setup/suppliers {_SUPPLIER} # add": "$name is saved",
    f"POST /setup/suppliers id=$other_supplier {_SUPPLIER} # change": "$name is saved",
    "POST /setup/invoices supplier=$supplier number=$name amount=9.00 # add": entry("invoice"),
    "POST /setup/invoices number=$invoice amount=9.00 paid=yes # change": entry("invoice"),
    "POST /setup/orders file=@$export": "20 added",
    "POST /setup/orders/test payer=$name@post.example amount=24": "It is paid. From $name",
    "POST /setup/api name=$name scope=read": entry("token made"),
    "POST /setup/api/revoke token=$token": entry("token revoked"),
    "POST /setup/check part=paypal": "Signed in to PayPal",
    "POST /setup/webhook": "(?s)is registered.*sends its events",
    "POST /setup/model model=builtin": entry("settings"),
    "POST /login": Adds(outbox),
    "POST /login/$login_link": Adds(logins, logins.c.kind == Pass.SESSION),
    "POST /logout": "You are logged out",
}

SWEEPS: Lines = {
    "GET /requests/export.csv": r"writer10\d\d@post.example",
    "POST /setup/orders/fetch": "PayPal was asked",
    "POST /setup/orders/reconcile": r"(?s): [1-9]\d* compared.*agree",
}
