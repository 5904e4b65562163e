"""Disputes, and the evidence that answers one."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from urllib.parse import parse_qsl, urlsplit

import httpx

from countersign.domain.errors import CountersignError
from countersign.domain.subjects import Dispute
from countersign.paypal.connection import Connection, Forbidden, Json, NoAnswer
from countersign.paypal.wire import (
    DISPUTES,
    PAGES_MAX,
    body_of,
    filled,
    fit,
    making_sense,
    moment,
    money,
    optional_moment,
    stamp,
    word,
)

FEATURE = "Customer disputes"
HISTORY = timedelta(days=179)
PAGE_SIZE = 50
NOTES_BYTES_MAX = 2000
PDF_BYTES_MAX = 10_000_000
PARCELS_MAX = 10


@dataclass(frozen=True, slots=True)
class Evidence:
    notes: str
    pdf: bytes
    tracking: str = ""
    """With commas, if there were several parcels."""
    carrier: str = ""
    refund_ids: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not self.notes.strip():
            raise CountersignError("The evidence has no notes. Say in a sentence what it shows.")
        if len(self.sent_notes) < len(" ".join(self.notes.split())):
            raise CountersignError(f"The note is over the {NOTES_BYTES_MAX:,} bytes that PayPal takes. Shorten it.")
        if len(self.pdf) >= PDF_BYTES_MAX:
            raise CountersignError("The PDF is over the 10 MB that PayPal takes. Answer the case on PayPal's site.")

    @property
    def sent_notes(self) -> str:
        return fit(self.notes, NOTES_BYTES_MAX)

    def answers(self, dispute: Dispute) -> bool:
        """Whether PayPal has it and asks for no more. Each stage of a case can ask anew, and get the same note."""
        return self.sent_notes in dispute.submitted and "provide_evidence" not in dispute.actions

    def multipart(self) -> tuple[bytes, str]:
        """The request's body and its content type."""
        given = (None, json.dumps({"evidences": self._entries()}).encode(), "application/json")
        file = ("evidence.pdf", self.pdf, "application/pdf")
        request = httpx.Request("POST", "/", files={"input": given, "file1": file})
        return request.read(), request.headers["Content-Type"]

    def _entries(self) -> list[Json]:
        proofs: Json = {}
        if numbers := [fit(number, 255) for number in self.tracking.split(",") if number.strip()]:
            # PayPal has its own code for each carrier, and OTHER with a name is valid for all of them.
            carrier = {"carrier_name": "OTHER", "carrier_name_other": fit(self.carrier, 200) or "Not stated"}
            parcels = [{**carrier, "tracking_number": number} for number in numbers[:PARCELS_MAX]]
            proofs["PROOF_OF_FULFILLMENT"] = {"tracking_info": parcels}
        if self.refund_ids:
            proofs["PROOF_OF_REFUND"] = {"refund_ids": list(self.refund_ids)}
        return [
            filled({"evidence_type": kind, "evidence_info": info, "notes": self.sent_notes})
            for kind, info in (proofs or {"OTHER": {}}).items()
        ]


def dispute_of(dispute: Json) -> Dispute:
    payments, outcome = dispute.get("disputed_transactions", []), dispute.get("dispute_outcome", {})
    ours = [entry for entry in dispute.get("evidences", []) if entry.get("source") == "SUBMITTED_BY_SELLER"]
    return Dispute(
        id=word(dispute["dispute_id"]),
        capture_ids=tuple(word(p["seller_transaction_id"]) for p in payments if "seller_transaction_id" in p),
        amount=money(dispute["dispute_amount"]),
        reason=str(dispute.get("reason", "OTHER")),
        status=word(dispute["status"]),
        stage=str(dispute.get("dispute_life_cycle_stage", "")),
        opened_at=moment(dispute["create_time"]),
        updated_at=moment(dispute.get("update_time") or dispute["create_time"]),
        deadline=optional_moment(dispute.get("seller_response_due_date")),
        outcome=str(outcome.get("outcome_code", "")),
        # PayPal's docs write these names with a hyphen, and its answers with an underscore.
        actions=frozenset(link["rel"].replace("-", "_") for link in dispute.get("links", [])) - {"self"},
        submitted=tuple(str(entry.get("notes", "")) for entry in ours),
        refunded=money(outcome["amount_refunded"]) if "amount_refunded" in outcome else None,
    )


def updated_after(since: datetime | None, now: datetime) -> dict[str, str]:
    """Without this filter PayPal looks as far back as it can. With it, it wants milliseconds."""
    return {"update_time_after": stamp(since).replace("Z", ".000Z")} if since and since > now - HISTORY else {}


def summaries(connection: Connection, filters: dict[str, str]) -> Iterator[Json]:
    """The list's items, which name neither the capture nor the outcome."""
    query = {**filters, "page_size": str(PAGE_SIZE)}
    with making_sense():
        for _ in range(PAGES_MAX):
            response = connection.get(DISPUTES, query)
            if response.status == 403:
                # Named, since this also stops a refund, where nobody would think of disputes.
                raise Forbidden(response.reason, FEATURE)
            body = body_of(response)
            yield from body.get("items", [])
            following = [link["href"] for link in body.get("links", []) if link["rel"] == "next"]
            if not following:
                return
            # The token is base64, so a plus sign in it is not a space.
            token = dict(parse_qsl(urlsplit(following[0]).query.replace("+", "%2B")))["next_page_token"]
            query["next_page_token"] = token
    raise NoAnswer("TOO_MANY_PAGES")
