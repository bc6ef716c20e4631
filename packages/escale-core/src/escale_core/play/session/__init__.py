"""A hosted table: a message in, messages out.

The server puts a session behind sockets. Anything else that can carry text can host one too:

    client = Client(send=print, hang_up=print, store_table=...)
    session.receive(client, '{"type": "hello", "token": null}')
"""
