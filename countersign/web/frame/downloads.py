"""Answers that the browser saves as files."""

from io import BytesIO

from flask import Response, send_file
from werkzeug.utils import secure_filename

from countersign.evidence.packs import Pack, as_json, as_markdown, as_pdf

_FORMS = {"pdf": as_pdf, "md": as_markdown, "json": as_json}


def download(content: bytes, name: str) -> Response:
    return send_file(BytesIO(content), as_attachment=True, download_name=secure_filename(name))


def download_pack(pack: Pack, name: str, form: str) -> Response:
    return download(_FORMS[form](pack), f"{name}.{form}")
