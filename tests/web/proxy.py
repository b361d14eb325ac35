"""nginx on loopback, with the manual's `location` block."""

import shutil
import subprocess
from pathlib import Path

from processes import free_port, lacking, listening, until

SETTINGS = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
    scgi_temp_path .;
    server {{ listen 127.0.0.1:{port}; {location} }}
}}
"""


class Proxy:
    def __init__(self, location, upstream):
        self._program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx") or lacking("nginx")
        self.port = free_port()
        location = location.replace(":8000", f":{upstream}")
        Path("nginx.conf").write_text(SETTINGS.format(port=self.port, location=location))

    def __enter__(self):
        command = [self._program, "-p", Path.cwd(), "-c", "nginx.conf", "-e", "stderr"]
        self._process = subprocess.Popen(command)
        until(lambda: listening(self.port))
        return self

    def __exit__(self, *exception):
        self._process.terminate()
        self._process.wait()
