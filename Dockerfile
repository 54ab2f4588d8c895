FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/letopis \
    && /opt/letopis/bin/pip install --no-cache-dir --constraint /source/requirements.txt /source

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home letopis && install -d -o letopis -m 700 /data
COPY --from=build /opt/letopis /opt/letopis
ENV PATH=/opt/letopis/bin:$PATH LETOPIS_DATA_DIR=/data
USER 10001
VOLUME /data
EXPOSE 8000
CMD ["letopis", "serve", "--host", "0.0.0.0"]
