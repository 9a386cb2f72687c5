/* Supplied data are the time series of files that are named outside the model, and are found by their titles. */
#ifndef IMITAK_STDLIB_DATA_SUPPLIED_H
#define IMITAK_STDLIB_DATA_SUPPLIED_H

#include "stdlib/data/cache.h"

/* Reads every series of a file, each of which replaces any earlier one with its title. Returns false after an error. */
bool data_cache_supply(DataCache *cache, const char *path, Diagnostics *diagnostics);

/* Returns the series with this title, such as "sales(north)", or NULL if no supplied file has it. It has at least one
 * point. If it is `dated`, its times are the numbers of days, which epoch_time converts. */
const TimeSeries *data_cache_supplied(DataCache *cache, const char *title);

/* Tells whether a path has the extension of a file that can supply series. */
bool data_file_is_known(const char *path);

/* Reads one series of the query's file, for a query that `reads_observations`. If the file has no such
 * title, what follows the title's last colon is taken for the title of the times. The series is in the query's arena.
 * Returns false after an error. */
bool data_cache_observations(DataCache *cache, Query *query, const char *title, TimeSeries *series);

#endif
