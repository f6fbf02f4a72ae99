# Builds a template from its recipe, which lies beside this file in the build's context.
ARG BASE
FROM ${BASE}
ARG MIRROR

COPY dpkg.cfg /etc/dpkg/dpkg.cfg.d/cubicle
COPY packages.txt install.sh setup.sh /tmp/recipe/
RUN /bin/sh /tmp/recipe/install.sh

COPY files/ /
RUN env -i PATH=/usr/sbin:/usr/bin /bin/sh /tmp/recipe/setup.sh && rm -r /tmp/recipe
