"""Short-lived signed links, by which a card opens a page of the service without any other sign-in."""

from itsdangerous import BadData, SignatureExpired, URLSafeTimedSerializer

from toolbox.errors import TieoutError

LIFETIME_SECONDS = 3600


class Links:
    """A token holds only ids, because links end up in browsers' histories and proxies' logs."""

    def __init__(self, secret: str, lifetime: float = LIFETIME_SECONDS) -> None:
        self._signer = URLSafeTimedSerializer(
            secret, signer_kwargs={"key_derivation": "hmac", "digest_method": "sha256"}
        )
        self._lifetime = lifetime

    def upload(self, document: str) -> str:
        return self._path("upload", document)

    def open_upload(self, token: str) -> str:
        (document,) = self._open("upload", token)
        return document

    def evidence(self, job_id: str, evidence_key: str) -> str:
        return self._path("evidence", job_id, evidence_key)

    def open_evidence(self, token: str) -> tuple[str, str]:
        job_id, evidence_key = self._open("evidence", token)
        return job_id, evidence_key

    def _path(self, purpose: str, *ids: str) -> str:
        return f"/{purpose}/{self._signer.dumps(ids, salt=purpose)}"

    def _open(self, purpose: str, token: str) -> list[str]:
        again = "Open Sources" if purpose == "upload" else "Go to Home, then Last result,"
        try:
            ids: list[str] = self._signer.loads(token, max_age=int(self._lifetime), salt=purpose)
        except SignatureExpired:
            raise TieoutError("link_expired", f"This link has expired. {again} in the sidebar for a new one.") from None
        except BadData:
            raise TieoutError("bad_link", f"This link is not valid. {again} in the sidebar for a new one.") from None
        return ids
