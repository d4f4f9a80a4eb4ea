"""The web server's configuration: gunicorn --config python:eks_pitfalls.gunicorn"""

from eks_pitfalls import logs

wsgi_app = "eks_pitfalls.wsgi:application"
worker_class = "gthread"
workers = 2
threads = 8
preload_app = True
graceful_timeout = 3
limit_request_line = 8190  # the most that gunicorn allows, for errors sent as a search
logconfig_dict = logs.CONFIGURATION
control_socket_disable = True
