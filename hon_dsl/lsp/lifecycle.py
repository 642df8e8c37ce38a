"""Refuses the requests that come before `initialize` or after `shutdown`."""

from lsprotocol import types
from pygls.protocol import LanguageServerProtocol
from pygls.protocol.json_rpc import RPCMessage, RPCRequest


class Protocol(LanguageServerProtocol):
    """pygls alone would serve an early request, and leave a late one waiting for ever."""

    is_initialized = False
    is_shut_down = False

    def handle_message(self, message: RPCMessage) -> None:
        method = getattr(message, "method", None)
        if method == types.INITIALIZE:
            self.is_initialized = True
        if method == types.EXIT or (self.is_initialized and not self.is_shut_down):
            super().handle_message(message)
            self.is_shut_down |= method == types.SHUTDOWN
        elif isinstance(message, RPCRequest):
            self._send_response(message.id, None, self._refusal())

    def _refusal(self) -> types.ResponseError:
        if self.is_shut_down:
            return types.ResponseError(types.ErrorCodes.InvalidRequest, "hon has been shut down.")
        return types.ResponseError(
            types.ErrorCodes.ServerNotInitialized, "Send `initialize` first."
        )
