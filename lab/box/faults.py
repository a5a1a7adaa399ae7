"""Processes that misbehave. Each function makes its fault by a counted loop, and returns what must stay open."""

import ctypes
import mmap
import os
import resource
import signal
import socket
import struct
import sys
import threading
import time

KB = 1024


def ready():
    os.write(1, b"%d\n" % os.getpid())


def hold_deleted(path, kilobytes):
    file = open(path, "wb", buffering=0)
    file.write(bytes(int(kilobytes) * KB))
    os.unlink(path)
    return file


def grow(path, first_kilobytes):
    with open(path, "wb", buffering=0) as file:
        file.write(bytes(int(first_kilobytes) * KB))
        ready()
        for _ in range(2000):
            file.write(bytes(4 * KB))
            time.sleep(0.05)


def write_direct(path):
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_DIRECT)
    aligned = mmap.mmap(-1, 64 * KB)
    ready()
    for _ in range(3000):
        os.pwrite(descriptor, aligned, 0)


def hang_mount(folder):
    """A FUSE server that answers only the kernel's greeting. Whoever waits for a request that it took cannot be killed."""
    os.makedirs(folder)
    device = os.open("/dev/fuse", os.O_RDWR)
    options = b"fd=%d,rootmode=40000,user_id=0,group_id=0,allow_other" % device
    if ctypes.CDLL(None).mount(b"archive", folder.encode(), b"fuse.archive", 0, options) != 0:
        raise OSError("the FUSE mount failed")
    (request,) = struct.unpack_from("Q", os.read(device, 1024 * KB), 8)
    answer = struct.pack("IIIIHHI", 7, 22, 0, 0, 0, 0, 4 * KB)
    os.write(device, struct.pack("IiQ", 16 + len(answer), 0, request) + answer)
    ready()
    for _ in range(1000):
        os.read(device, 1024 * KB)


def hold_memory(megabytes):
    return b"x" * (int(megabytes) * KB * KB)


def outgrow_memory(megabytes):
    ready()
    return hold_memory(megabytes)


def spin(processes):
    ready()
    for _ in range(int(processes) - 1):
        if os.fork() == 0:
            break
    until = time.monotonic() + 60
    while time.monotonic() < until:
        pass


def open_files(count, limit):
    resource.setrlimit(resource.RLIMIT_NOFILE, (int(limit), int(limit)))
    already = len(os.listdir("/proc/self/fd")) - 1
    return [socket.socket() for _ in range(int(count) - already)]


def leave_zombies(count):
    for _ in range(int(count)):
        child = os.fork()
        if child == 0:
            os._exit(0)
        os.waitid(os.P_PID, child, os.WEXITED | os.WNOWAIT)


def start_children(count):
    for _ in range(int(count)):
        os.posix_spawn("/bin/sleep", ["sleep", "600"], {})


def start_threads(count):
    for _ in range(int(count)):
        threading.Thread(target=signal.pause).start()


def get_stuck():
    """The child blocks on a FIFO before its exec, and its parent waits for that exec in uninterruptible sleep."""
    os.mkfifo("/run/stuck")
    ready()
    os.posix_spawn("/bin/true", ["true"], {}, file_actions=[(os.POSIX_SPAWN_OPEN, 0, "/run/stuck", os.O_RDONLY, 0)])


def listen(port, backlog):
    return socket.create_server(("127.0.0.1", int(port)), backlog=int(backlog))


def serve(port):
    server, accepted = listen(port, 512), []
    ready()
    for _ in range(1000):
        accepted.append(server.accept())


def knock(port, count):
    clients = [socket.socket() for _ in range(int(count))]
    for client in clients:
        client.setblocking(False)
        client.connect_ex(("127.0.0.1", int(port)))
    return clients


def leak_connections(port, count):
    server, accepted = listen(port, 8), []
    for _ in range(int(count)):
        with socket.create_connection(("127.0.0.1", int(port))):
            accepted.append(server.accept())
    return server, accepted


kept = globals()[sys.argv[1]](*sys.argv[2:])
ready()
signal.pause()
