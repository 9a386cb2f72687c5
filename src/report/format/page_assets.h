/* The texts of page.css and of the page's scripts. A rule in Makefile.am generates their definitions. */
#ifndef IMITAK_REPORT_FORMAT_PAGE_ASSETS_H
#define IMITAK_REPORT_FORMAT_PAGE_ASSETS_H

extern const char page_style[];
extern const char page_script[];

#endif
