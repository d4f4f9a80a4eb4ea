from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import Empty

from kombu import Connection

from eks_pitfalls.file_broker import Transport


def test_writers_and_readers_at_once_deliver_each_message_exactly_once(tmp_path):
    def connect():
        return Connection(transport=Transport, transport_options={"folder": tmp_path})

    def write(numbers):
        with connect() as connection, connection.SimpleQueue("jobs") as queue:
            for number in numbers:
                queue.put([number, "x" * 20_000])

    def read(writers):
        received = []
        with connect() as connection, connection.SimpleQueue("jobs", no_ack=True) as queue:
            while not all(writer.done() for writer in writers) or any(tmp_path.iterdir()):
                with suppress(Empty):
                    received.append(queue.get_nowait().payload[0])
        return received

    with ThreadPoolExecutor(4) as pool:
        writers = [pool.submit(write, range(first, 400, 2)) for first in (0, 1)]
        readers = [pool.submit(read, writers) for _ in range(2)]
    assert sorted(number for reader in readers for number in reader.result()) == list(range(400))
