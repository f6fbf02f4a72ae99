# Builds a template from its recipe, which lies beside this file in the build's context.
ARG BASE
FROM ${BASE}
ARG MIRROR

COPY dpkg.cfg /etc/dpkg/dpkg.cfg.d/cubicle
COPY packages.txt install.sh setup.sh /tmp/recipe/
# An engine may mix the two streams of output within a line, which would hide the cause of a failure.
RUN /bin/sh /tmp/recipe/install.sh 2>&1

COPY files/ /
RUN env -i PATH=/usr/sbin:/usr/bin /bin/sh /tmp/recipe/setup.sh 2>&1 && rm -r /tmp/recipe
