FROM python:3.11-slim

WORKDIR /src
COPY requirements.txt requirements-team.txt ./
RUN pip install --no-cache-dir -r requirements-team.txt
COPY pyproject.toml README.md ./
COPY annotator annotator
COPY learning learning
COPY templates templates
COPY static static
RUN pip install --no-cache-dir --no-deps . \
    && useradd --system itsugoro \
    && install -d -m 700 -o itsugoro /data

USER itsugoro
WORKDIR /data
ENV ITSUGORO_HOME=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["itsugoro"]
CMD ["serve", "--host", "0.0.0.0"]
