"""A round and its six steps, kept on a ledger."""
