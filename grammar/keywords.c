/* Words are compared by their keys, in which look-alike letters are one letter. So Т (a rate) and T (a table) are one
 * word, which the statement's left side decides, and the Ukrainian І is DYNAMO's I. */
#include "grammar/keywords.h"

#include <string.h>

const KeywordRow keyword_rows[] = {
    {KEYWORD_LEVEL, PLACE_STATEMENT, {"L", "У"}},
    {KEYWORD_TABLE, PLACE_STATEMENT, {"T"}},
    {KEYWORD_RATE, PLACE_STATEMENT, {"R", "Т"}},
    {KEYWORD_AUXILIARY, PLACE_STATEMENT, {"A", "Д"}},
    {KEYWORD_AUXILIARY, PLACE_STATEMENT, {"S"}},
    {KEYWORD_INITIAL, PLACE_STATEMENT, {"N", "И"}},
    {KEYWORD_CONSTANT, PLACE_STATEMENT, {"C"}},
    {KEYWORD_CONSTANT, PLACE_STATEMENT, {"I", NULL, "І"}},
    {KEYWORD_LASTING_CONSTANT, PLACE_STATEMENT, {"CP"}},
    {KEYWORD_LASTING_TABLE, PLACE_STATEMENT, {"TP"}},
    {KEYWORD_SPEC, PLACE_STATEMENT, {"SPEC"}},
    {KEYWORD_DIM, PLACE_STATEMENT, {"DIM", "Р"}},
    {KEYWORD_FOR, PLACE_STATEMENT, {"FOR", "ДЛЯ"}},
    {KEYWORD_PRINT, PLACE_STATEMENT, {"PRINT", "П"}},
    {KEYWORD_PRINT, PLACE_STATEMENT, {"SAVE"}},
    {KEYWORD_PLOT, PLACE_STATEMENT, {"PLOT", "Г"}},
    {KEYWORD_SECTION_END, PLACE_STATEMENT, {"E", "Е"}},
    {KEYWORD_RUN, PLACE_STATEMENT, {"RUN", "ПРОГОН", "ПРОГІН"}},
    {KEYWORD_EDIT, PLACE_STATEMENT, {"EDIT", "ПРАВКА"}},
    {KEYWORD_MACRO, PLACE_STATEMENT, {"MACRO", "МАКРО"}},
    {KEYWORD_PRIVATE, PLACE_STATEMENT, {"INTRN"}},
    {KEYWORD_END, PLACE_STATEMENT, {"END", "КОНЕЦ", "КІНЕЦЬ"}},
    {KEYWORD_END, PLACE_STATEMENT, {"MEND"}},
    {KEYWORD_INCLUDE, PLACE_STATEMENT, {"INCLUDE", "ВКЛЮЧИТЬ", "ВКЛЮЧИТИ"}},
    {KEYWORD_CALENDAR, PLACE_STATEMENT, {"CALENDAR", "КАЛЕНДАРЬ", "КАЛЕНДАР"}},
    {KEYWORD_RANGE, PLACE_STATEMENT, {"RANGE", "ПЕРЕЧЕНЬ", "ПЕРЕЛІК"}},
    {KEYWORD_METHOD, PLACE_STATEMENT, {"METHOD", "МЕТОД"}},
    {KEYWORD_UNITS, PLACE_STATEMENT, {"UNITS", "ЕДИНИЦЫ", "ОДИНИЦІ"}},
    {KEYWORD_ASSERT, PLACE_STATEMENT, {"ASSERT", "ПРОВЕРКА", "ПЕРЕВІРКА"}},
    {KEYWORD_NOTE, PLACE_STATEMENT, {"NOTE"}},
    {KEYWORD_CONTINUE, PLACE_STATEMENT, {"X"}},

    {KEYWORD_TYPE, PLACE_STATEMENT, {"TYPE", "ТИП"}},
    {KEYWORD_ATTRIBUTE, PLACE_STATEMENT, {"ATTRIBUTE", "ПРИЗНАК", "ОЗНАКА"}},
    {KEYWORD_MEMORY, PLACE_STATEMENT, {"MEMORY", "ПАМЯТЬ", "ПАМ'ЯТЬ"}},
    {KEYWORD_RESOURCE, PLACE_STATEMENT, {"RESOURCE", "РЕСУРС"}},
    {KEYWORD_SOURCE, PLACE_STATEMENT, {"SOURCE", "ПОТОК", "ПОТІК"}},
    {KEYWORD_SET, PLACE_STATEMENT, {"SET", "ЗАДАТЬ", "ЗАДАТИ"}},
    {KEYWORD_ONSTART, PLACE_STATEMENT, {"ONSTART", "ВНАЧАЛЕ", "СПОЧАТКУ"}},
    {KEYWORD_TALLY, PLACE_STATEMENT, {"TALLY", "ЗАМЕР", "ЗАМІР"}},
    {KEYWORD_FINISH, PLACE_STATEMENT, {"FINISH", "ФИНИШ", "ФІНІШ"}},
    {KEYWORD_AGGREGATE, PLACE_STATEMENT, {"AGGREGATE", "АГРЕГАТ"}},
    {KEYWORD_SERVE, PLACE_STATEMENT, {"SERVE", "ОБРАБОТКА", "ОБРОБКА"}},
    {KEYWORD_ASSEMBLE, PLACE_STATEMENT, {"ASSEMBLE", "СБОРКА", "СКЛАДАННЯ"}},
    {KEYWORD_RECEIVE, PLACE_STATEMENT, {"RECEIVE", "ПРИЕМ", "ПРИЙОМ"}},
    {KEYWORD_FAIL, PLACE_STATEMENT, {"FAIL", "ОТКАЗ", "ВІДМОВА"}},
    {KEYWORD_PROCESS, PLACE_STATEMENT, {"PROCESS", "ПРОЦЕСС", "ПРОЦЕС"}},
    {KEYWORD_ACTIVITY, PLACE_STATEMENT, {"ACTIVITY", "АКТИВНОСТЬ", "АКТИВНІСТЬ"}},
    {KEYWORD_LINK, PLACE_STATEMENT, {"LINK", "СВЯЗЬ", "ЗВ'ЯЗОК"}},
    {KEYWORD_LINK, PLACE_STATEMENT, {NULL, NULL, "ЗВЯЗОК"}},
    {KEYWORD_INPUTS, PLACE_STATEMENT, {"INPUTS", "ВХОДЫ", "ВХОДИ"}},
    {KEYWORD_OUTPUTS, PLACE_STATEMENT, {"OUTPUTS", "ВЫХОДЫ", "ВИХОДИ"}},

    {KEYWORD_OPTION, PLACE_CARD, {"OPT"}},
    {KEYWORD_EXTERNAL, PLACE_CARD, {"EXTRN"}},
    {KEYWORD_BOXCAR, PLACE_CARD, {"B"}},
    {KEYWORD_NOISE, PLACE_CARD, {"NOISE"}},

    {KEYWORD_K, PLACE_INDEX, {"K", "Н"}},
    {KEYWORD_KL, PLACE_INDEX, {"KL", "НБ"}},
    {KEYWORD_J, PLACE_INDEX, {"J", "П"}},
    {KEYWORD_JK, PLACE_INDEX, {"JK", "ПН"}},

    {KEYWORD_EXCEPT, PLACE_EXCEPTION, {"EXCEPT", "КРОМЕ", "КРІМ"}},

    {KEYWORD_AND, PLACE_OPERATOR, {"AND"}},
    {KEYWORD_OR, PLACE_OPERATOR, {"OR"}},
    {KEYWORD_NOT, PLACE_OPERATOR, {"NOT"}},

    {KEYWORD_INTERVAL, PLACE_CLAUSE, {"INTERVAL", "ИНТЕРВАЛ", "ІНТЕРВАЛ"}},
    {KEYWORD_START, PLACE_CLAUSE, {"START", "НАЧАЛО", "ПОЧАТОК"}},
    {KEYWORD_SIGNAL_COUNT, PLACE_CLAUSE, {"COUNT", "ЧИСЛО", "КІЛЬКІСТЬ"}},
    {KEYWORD_BATCH, PLACE_CLAUSE, {"BATCH", "ПАРТИЯ", "ПАРТІЯ"}},
    {KEYWORD_OUTPUT, PLACE_CLAUSE, {"OUTPUT", "ВЫХОД", "ВИХІД"}},
    {KEYWORD_WHEN, PLACE_CLAUSE, {"WHEN", "УСЛОВИЕ", "УМОВА"}},
    {KEYWORD_SERVERS, PLACE_CLAUSE, {"SERVERS", "КАНАЛЫ", "КАНАЛИ"}},
    {KEYWORD_CAPACITY, PLACE_CLAUSE, {"CAPACITY", "ЕМКОСТЬ", "МІСТКІСТЬ"}},
    {KEYWORD_CAPACITY, PLACE_CLAUSE, {NULL, NULL, "ЄМНІСТЬ"}},
    {KEYWORD_FULL, PLACE_CLAUSE, {"FULL", "ПОЛНАЯ", "ПОВНА"}},
    {KEYWORD_DISCIPLINE, PLACE_CLAUSE, {"DISCIPLINE", "ДИСЦИПЛИНА", "ДИСЦИПЛІНА"}},
    {KEYWORD_PRIORITY, PLACE_CLAUSE, {"PRIORITY", "ПРИОРИТЕТ", "ПРІОРИТЕТ"}},
    {KEYWORD_PREEMPT, PLACE_CLAUSE, {"PREEMPT", "ПРЕРЫВАНИЕ", "ПЕРЕРИВАННЯ"}},
    {KEYWORD_FROM, PLACE_CLAUSE, {"FROM", "ИЗ", "ІЗ"}},
    {KEYWORD_UPTIME, PLACE_CLAUSE, {"UPTIME", "НАРАБОТКА", "НАПРАЦЮВАННЯ"}},
    {KEYWORD_REPAIR, PLACE_CLAUSE, {"REPAIR", "РЕМОНТ"}},
    {KEYWORD_DELAY, PLACE_CLAUSE, {"DELAY", "ЗАДЕРЖКА", "ЗАТРИМКА"}},
    {KEYWORD_PATIENCE, PLACE_CLAUSE, {"PATIENCE", "ТЕРПЕНИЕ", "ТЕРПІННЯ"}},
    {KEYWORD_USE, PLACE_CLAUSE, {"USE", "ЗАНЯТЬ", "ЗАЙНЯТИ"}},
    {KEYWORD_KEEP, PLACE_CLAUSE, {"KEEP", "ДЕРЖАТЬ", "ТРИМАТИ"}},
    {KEYWORD_NEXT, PLACE_CLAUSE, {"NEXT", "ДАЛЕЕ", "ДАЛІ"}},
    {KEYWORD_ARRIVAL_RATE, PLACE_CLAUSE, {"RATE", "ИНТЕНСИВНОСТЬ", "ІНТЕНСИВНІСТЬ"}},
    {KEYWORD_UNTIL, PLACE_CLAUSE, {"UNTIL", "ДО"}},
    {KEYWORD_ELSE, PLACE_CLAUSE, {"ELSE", "ИНАЧЕ", "ІНАКШЕ"}},
    {KEYWORD_LEAVE, PLACE_CLAUSE, {"LEAVE", "УХОД", "ВІДХІД"}},
    {KEYWORD_MATCH, PLACE_CLAUSE, {"MATCH", "ПАРА"}},
    {KEYWORD_HOLD, PLACE_CLAUSE, {"HOLD", "ЗАХВАТИТЬ", "ЗАХОПИТИ"}},
    {KEYWORD_FREE, PLACE_CLAUSE, {"FREE", "ОСВОБОДИТЬ", "ЗВІЛЬНИТИ"}},
    {KEYWORD_OVERTIME, PLACE_CLAUSE, {"OVERTIME", "СВЕРХУРОЧНО", "ПОНАДНОРМОВО"}},
    {KEYWORD_WORK, PLACE_CLAUSE, {"WORK", "РАБОТА", "РОБОТА"}},
    {KEYWORD_TYPE, PLACE_CLAUSE, {"TYPE", "ТИП"}},

    {KEYWORD_ENVIRONMENT, PLACE_VALUE, {"ENV", "СРЕДА", "СЕРЕДОВИЩЕ"}},
    {KEYWORD_LOSE, PLACE_VALUE, {"LOSE", "ПОТЕРЯ", "ВТРАТА"}},
    {KEYWORD_BLOCK, PLACE_VALUE, {"BLOCK", "ЖДАТЬ", "ЧЕКАТИ"}},
    {KEYWORD_FIFO, PLACE_VALUE, {"FIFO"}},
    {KEYWORD_LIFO, PLACE_VALUE, {"LIFO"}},
    {KEYWORD_RANDOM, PLACE_VALUE, {"RANDOM", "СЛУЧАЙНО", "ВИПАДКОВО"}},
    {KEYWORD_RESUME, PLACE_VALUE, {"RESUME", "ПРОДОЛЖИТЬ", "ПРОДОВЖИТИ"}},
    {KEYWORD_RESTART, PLACE_VALUE, {"RESTART", "ЗАНОВО", "ЗНОВУ"}},

    {KEYWORD_DAY, PLACE_UNIT, {"DAY", "ДЕНЬ"}},
    {KEYWORD_DAY, PLACE_UNIT, {"DAYS", "СУТКИ", "ДОБА"}},
    {KEYWORD_WEEK, PLACE_UNIT, {"WEEK", "НЕДЕЛЯ", "ТИЖДЕНЬ"}},
    {KEYWORD_WEEK, PLACE_UNIT, {"WEEKS"}},
    {KEYWORD_MONTH, PLACE_UNIT, {"MONTH", "МЕСЯЦ", "МІСЯЦЬ"}},
    {KEYWORD_MONTH, PLACE_UNIT, {"MONTHS"}},
    {KEYWORD_YEAR, PLACE_UNIT, {"YEAR", "ГОД", "РІК"}},
    {KEYWORD_YEAR, PLACE_UNIT, {"YEARS"}},

    {KEYWORD_EULER, PLACE_METHOD, {"EULER", "ЭЙЛЕР", "ЕЙЛЕР"}},
    {KEYWORD_RK2, PLACE_METHOD, {"RK2", "РК2"}},
    {KEYWORD_RK4, PLACE_METHOD, {"RK4", "РК4"}},

    {KEYWORD_NONE, PLACE_STATEMENT, {NULL}},
};

/* Returns LANGUAGE_COUNT if none of the row's words has the key. */
static Language language_in(const KeywordRow *row, const char *key)
{
    Language language = 0;
    while (language < LANGUAGE_COUNT && !(row->words[language] && text_is_key_of(key, row->words[language])))
        language++;
    return language;
}

Keyword keyword_find(KeywordContext place, const char *key)
{
    const KeywordRow *row = keyword_rows;
    while (row->keyword && (row->place != place || language_in(row, key) == LANGUAGE_COUNT))
        row++;
    return row->keyword;
}

const char *keyword_word(Keyword keyword, Language language)
{
    const KeywordRow *row = keyword_rows;
    while (row->keyword && row->keyword != keyword)
        row++;
    while (language > LANGUAGE_ENGLISH && !row->words[language])
        language--;
    return row->keyword ? row->words[language] : "";
}

Language keyword_language(const char *key)
{
    for (const KeywordRow *row = keyword_rows; row->keyword; row++) {
        const Language language = language_in(row, key);
        if (language != LANGUAGE_COUNT)
            return language;
    }
    return LANGUAGE_ENGLISH;
}

void keyword_offer(KeywordContext place, Nearest *nearest, Arena *arena)
{
    for (const KeywordRow *row = keyword_rows; row->keyword; row++)
        for (Language language = 0; language < LANGUAGE_COUNT; language++) {
            const char *word = row->words[language];
            if (word && row->place == place)
                nearest_offer(nearest, text_key(arena, word, strlen(word)), word);
        }
}
