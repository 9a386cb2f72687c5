libengine_la_SOURCES += \
	runtime/evaluate/block.c runtime/evaluate/block.h \
	runtime/evaluate/block_kernel.c \
	runtime/evaluate/block_lanes.c \
	runtime/evaluate/block_parts.h \
	runtime/evaluate/block_plan.c \
	runtime/evaluate/block_unroll.c \
	runtime/evaluate/table_x86.h

libtools_la_SOURCES += \
	src/study/batch.c src/study/batch.h \
	src/study/crew.c src/study/crew.h \
	src/study/design.c src/study/design.h \
	src/study/pool.c src/study/pool.h \
	src/study/worker.c src/study/worker.h

libcli_la_SOURCES += \
	src/cli/study.c src/cli/study.h \
	src/cli/study_charts.c src/cli/study_charts.h \
	src/cli/study_design.c src/cli/study_design.h \
	src/cli/study_failures.c src/cli/study_failures.h \
	src/cli/study_request.c \
	src/cli/study_rows.c src/cli/study_rows.h

if HAVE_MPI
bin_PROGRAMS += imitak-mpi
imitak_mpi_SOURCES = src/cli/study_mpi.c
imitak_mpi_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CFLAGS)
imitak_mpi_LDADD = libcli.la libtools.la libengine.la $(MPI_LIBS)
endif

check_PROGRAMS += tests/unit/pool
