"""Following jobs."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.views import CorpusApi
from annotator.jobs.models import Job, live_workers


class JobSerializer(serializers.ModelSerializer):
    no_worker = serializers.SerializerMethodField()

    class Meta:
        model = Job
        fields = ["id", "name", "state", "stage", "progress", "message", "created", "no_worker"]

    def get_no_worker(self, job: Job) -> bool:
        return job.pending and not live_workers()


def started(job: Job) -> Response:
    return Response(JobSerializer(job).data, 202)


class Jobs(CorpusApi):
    serializer_class = JobSerializer

    @extend_schema(responses=JobSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Recent jobs, newest first."""
        return self.paged(self.corpus.jobs.all())


class OneJob(CorpusApi):
    serializer_class = JobSerializer

    def get(self, request: Request, id: int) -> Response:
        """A job's state and progress. Ask until `state` is `done` or `failed`."""
        return Response(JobSerializer(get_object_or_404(self.corpus.jobs, pk=id)).data)
