#include "src/session/study/digest.h"

#include "runtime/base/hash.h"
#include "runtime/base/memory.h"
#include "src/report/file.h"

static uint64_t hash_texts(uint64_t hash, const char *const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hash = hash_text(hash, texts[i] ? texts[i] : "");
    return hash_number(hash, count);
}

/* The first two levels of a range, with their count, fix all the others. */
static uint64_t hash_factor(uint64_t hash, const Factor *factor)
{
    for (uint64_t level = 0; level < factor->count && (factor->list || level < 2); level++)
        hash = hash_number(hash, (Cell){factor_value(factor, level)}.bits);
    return hash_number(hash_text(hash, factor->name), factor->count);
}

uint64_t digest_of_job(const Job *job, const StudyRequest *study)
{
    const JobRequest *request = &job->request;
    const char *const texts[] = {PACKAGE_VERSION, request->overrides.until.text, request->overrides.every.text,
                                 request->overrides.print.text, request->read.data_encoding};
    const uint64_t numbers[] = {request->run,
                                study->replications,
                                (Cell){study->precision}.bits,
                                request->run_options.has_seed,
                                request->run_options.seed,
                                request->run_options.step_clock,
                                request->overrides.constants,
                                program_dialect(job->program)};
    uint64_t hash = hash_texts(0, texts, COUNT_OF(texts));
    for (size_t i = 0; i < request->overrides.sets.count; i++)
        hash = hash_text(hash, request->overrides.sets.items[i].text);
    hash = hash_number(hash, request->overrides.sets.count);
    hash = hash_texts(hash, study->draws.items, study->draws.count);
    for (size_t i = 0; i < study->factors.count; i++)
        hash = hash_factor(hash, &study->factors.items[i]);
    for (size_t i = 0; i < study->baseline.count; i++)
        hash = hash_number(hash_number(hash, study->baseline.items[i].factor), study->baseline.items[i].level);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        hash = hash_number(hash, numbers[i]);
    size_t count;
    const Source *const *sources = program_sources(job->program, &count);
    for (size_t i = 0; i < count; i++)
        hash = hash_text(hash, sources[i]->text);
    return hash;
}

/* The variants differ only in numbers, so they all name the same files. */
uint64_t digest_of_design(const Design *design)
{
    const System *system = &design->variants.items->model->system;
    uint64_t hash = hash_number(design->final, design->plot_stride);
    for (size_t i = 0; i < system->files_read.count; i++)
        hash = hash_number(hash, file_digest(system->files_read.items[i]));
    return hash;
}
