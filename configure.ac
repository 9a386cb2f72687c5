AC_INIT([imitak], [1.0.0])
AC_CONFIG_SRCDIR([runtime/model/ir.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
LT_INIT([disable-static])
AC_PROG_LEX([noyywrap])
AC_PROG_YACC
AC_PROG_AWK
# Of several Pythons, the package is for the first that has NumPy.
AC_PATH_PROGS_FEATURE_CHECK([PYTHON], [python3],
  [AS_IF(["$ac_path_PYTHON" -c 'import numpy' 2>/dev/null], [PYTHON=$ac_path_PYTHON ac_cv_path_PYTHON=$PYTHON ac_path_PYTHON_found=:])], [:])
AC_PATH_PROG([PYTHON], [python3], [false])
AM_CONDITIONAL([HAVE_PYTHON], [test "$PYTHON" != false])
AC_ARG_VAR([PYTHON], [the Python for which the package is installed, and which runs the tests])
AC_ARG_VAR([pythondir], [the folder for the Python package, by default where that Python looks under the prefix])
AS_IF([test -z "$pythondir" && test "$PYTHON" != false], [
  imitak_prefix=$prefix
  AS_IF([test "$prefix" = NONE], [imitak_prefix=$ac_default_prefix])
  pythondir='${prefix}'/$("$PYTHON" "$srcdir/python/folder.py" "$imitak_prefix")
])
AC_PATH_PROG([MSGFMT], [msgfmt])
AS_IF([test -z "$MSGFMT"], [AC_MSG_ERROR([msgfmt, from gettext, is needed])])
AC_PATH_PROG([XGETTEXT], [xgettext], [xgettext])
AC_PATH_PROG([MSGMERGE], [msgmerge], [msgmerge])
AC_PATH_PROG([MSGATTRIB], [msgattrib], [msgattrib])
AC_PATH_PROG([MSGCMP], [msgcmp], [msgcmp])

# Clang warns of an initialiser that leaves members zero, and of each kernel that its options keep from vector code.
AC_CHECK_DECL([__clang__], [AC_SUBST([CLANG_CFLAGS], ['-Wno-missing-field-initializers -Wno-pass-failed'])])

AC_SEARCH_LIBS([pow], [m])
AC_SEARCH_LIBS([dladdr], [dl])
AC_SEARCH_LIBS([pthread_create], [pthread])
# glibc has these itself. GNU libiconv and libintl rename them through their headers, so the tests must include those.
AC_DEFUN([IMITAK_SEARCH_LIB], [
  AC_MSG_CHECKING([for the library that has $1])
  imitak_libs=$LIBS
  imitak_found=no
  for imitak_lib in '' $4; do
    LIBS="$imitak_lib $imitak_libs"
    AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <$2>]], [[return !$1($3);]])],
      [imitak_found=${imitak_lib:-none required}; break])
  done
  AC_MSG_RESULT([$imitak_found])
  AS_IF([test "$imitak_found" = no], [AC_MSG_ERROR([$1 is needed, from the C library or from $4])])
])
IMITAK_SEARCH_LIB([iconv_open], [iconv.h], ["", ""], [-liconv])
IMITAK_SEARCH_LIB([dgettext], [libintl.h], ["", ""], [-lintl])
PKG_CHECK_MODULES([CORE], [libutf8proc gsl minizip expat freexl])
AC_CHECK_LIB([csv], [csv_parse], [CORE_LIBS="$CORE_LIBS -lcsv"], [AC_MSG_ERROR([libcsv is needed])])
PKG_CHECK_MODULES([XLSXWRITER], [xlsxwriter])
PKG_CHECK_MODULES([NLOPT], [nlopt])
PKG_CHECK_MODULES([READLINE], [readline])
PKG_CHECK_MODULES([CHECK], [check], [], [AC_MSG_WARN([without Check, "make check" will not build])])
PKG_CHECK_MODULES([MPI], [mpich], [have_mpi=yes], [AC_MSG_NOTICE([without MPICH, imitak-mpi will not be built])])
AM_CONDITIONAL([HAVE_MPI], [test "$have_mpi" = yes])

PKG_CHECK_MODULES([SERVE], [libmicrohttpd >= 0.9.74 jansson], [have_serve=yes],
  [AC_MSG_NOTICE([without libmicrohttpd and Jansson, imitak-serve will not be built])])
AM_CONDITIONAL([HAVE_SERVE], [test "$have_serve" = yes])
AC_ARG_VAR([codemirrordir], [the folder of CodeMirror 5, by default /usr/share/javascript/codemirror])
: "${codemirrordir:=/usr/share/javascript/codemirror}"

PKG_INSTALLDIR
AC_CONFIG_FILES([Makefile imitak.pc:src/library/imitak.pc.in])
AC_OUTPUT
