# Not yet built or run: see docs/operating.md.
FROM python:3.11-slim-bookworm

RUN apt-get update \
    && apt-get install -y --no-install-recommends tesseract-ocr tesseract-ocr-eng \
    && rm -rf /var/lib/apt/lists/*

WORKDIR /opt/tieout
COPY . .
RUN PIP_NO_CACHE_DIR=1 scripts/install
ENV PATH=/opt/tieout/.venv/bin:$PATH \
    TIEOUT_HOME=/var/lib/tieout \
    TIEOUT_MODEL_CACHE=/opt/models \
    TIEOUT_LOG_FORMAT=json

# In the image, so that a container needs no route to a model hub.
RUN HF_HOME=/tmp/hub tieout download-models && chmod -R a+rX /opt/models && rm -rf /tmp/hub

RUN useradd --system --create-home --home-dir /var/lib/tieout tieout
USER tieout
EXPOSE 8765
ENTRYPOINT ["tieout"]
CMD ["serve", "--host", "0.0.0.0"]
