FROM python:3.11-slim AS build
RUN python -m venv /opt/eks-pitfalls
COPY requirements.txt /source/
RUN /opt/eks-pitfalls/bin/pip install --no-cache-dir --requirement /source/requirements.txt
COPY . /source
RUN /opt/eks-pitfalls/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home pitfalls && install --directory --owner pitfalls --mode 700 /data
COPY --from=build /opt/eks-pitfalls /opt/eks-pitfalls
ENV PATH=/opt/eks-pitfalls/bin:$PATH EKS_PITFALLS_DATA_DIR=/data PYTHONUNBUFFERED=1
USER pitfalls
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["eks-pitfalls", "serve", "--host", "0.0.0.0"]
