#include "vm/base/number.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Digits past these cannot change which double is nearest, except as a sign of "more". */
enum {
    MOST_DIGITS = 768,
    HUGE_EXPONENT = 1000000000
};

/* A number as whole digits times a power of ten, which needs no decimal mark. */
typedef struct decimal {
    char digits[MOST_DIGITS + 32];
    size_t count;
    long long exponent;
} decimal;

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static void add_digit(decimal *number, char digit) {
    if (number->count == MOST_DIGITS) {
        number->exponent++;
        if (digit != '0') {
            number->digits[MOST_DIGITS - 1] |= 1;
        }
    } else if (number->count > 0 || digit != '0') {
        number->digits[number->count++] = digit;
    }
}

static size_t read_exponent(const char *text, size_t size, long long *exponent) {
    if (size < 2 || (text[0] != 'e' && text[0] != 'E')) {
        return 0;
    }
    const size_t first = text[1] == '-' || text[1] == '+' ? 2 : 1;
    size_t at = first;
    long long written = 0;
    for (; at < size && is_digit(text[at]); at++) {
        written = written < HUGE_EXPONENT ? written * 10 + (text[at] - '0') : written;
    }
    *exponent += text[1] == '-' ? -written : written;
    return at > first ? at : 0;
}

static double nearest_double(decimal *number) {
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (number->count == 0) {
        return 0;
    }
    if (number->count <= 15 && llabs(number->exponent) <= 22) {
        /* Both factors are exact, so the one rounding is the right one. */
        double whole = 0;
        for (size_t i = 0; i < number->count; i++) {
            whole = whole * 10 + (number->digits[i] - '0');
        }
        const double power = powers[llabs(number->exponent)];
        return number->exponent < 0 ? whole / power : whole * power;
    }
    snprintf(number->digits + number->count, sizeof number->digits - number->count, "e%lld",
             number->exponent);
    return strtod(number->digits, NULL);
}

size_t mm_number_parse(const char *text, size_t size, double *value) {
    decimal number;
    number.count = 0;
    number.exponent = 0;
    size_t at = size > 0 && (text[0] == '-' || text[0] == '+') ? 1 : 0;
    bool has_digit = false;
    bool has_point = false;
    for (; at < size && (is_digit(text[at]) || (text[at] == '.' && !has_point)); at++) {
        if (text[at] == '.') {
            has_point = true;
        } else {
            has_digit = true;
            number.exponent -= has_point;
            add_digit(&number, text[at]);
        }
    }
    if (!has_digit) {
        return 0;
    }
    at += read_exponent(text + at, size - at, &number.exponent);
    const double magnitude = nearest_double(&number);
    *value = text[0] == '-' ? -magnitude : magnitude;
    return at;
}

/* Replaces the locale's decimal mark, of any length, and drops the sign of a zero. */
static void make_plain(char *text) {
    char *mark = text + strspn(text, "-0123456789");
    if (*mark != '\0' && *mark != 'e') {
        const char *rest = mark + strcspn(mark, "0123456789");
        *mark = '.';
        memmove(mark + 1, rest, strlen(rest) + 1);
    }
    if (text[0] == '-' && text[strspn(text, "-0.")] == '\0') {
        memmove(text, text + 1, strlen(text));
    }
}

static mm_number_text write_number(double value, int precision, bool fixed) {
    mm_number_text out;
    if (isfinite(value)) {
        snprintf(out.text, sizeof out.text, fixed ? "%.*f" : "%.*g", precision, value);
        make_plain(out.text);
    } else {
        const char *infinite = value < 0 ? "-infinity" : "infinity";
        snprintf(out.text, sizeof out.text, "%s", isnan(value) ? "NaN" : infinite);
    }
    return out;
}

/* Most numbers that people write have few decimals, and need no printf: ten times as quick. */
static bool write_millionths(double value, mm_number_text *out) {
    const double millionths = rint(fabs(value) * 1e6);
    if (!(millionths >= 100 && millionths < 1e15 && millionths / 1e6 == fabs(value))) {
        return false;
    }
    char digits[24];
    char *first = digits + sizeof digits;
    char *end = first;
    uint64_t rest = (uint64_t)millionths;
    for (int place = -6; place <= 0 || rest > 0; place++, rest /= 10) {
        if (place == 0) {
            *--first = '.';
        }
        *--first = (char)('0' + rest % 10);
    }
    while (end[-1] == '0') {
        end--;
    }
    end -= end[-1] == '.';
    if (value < 0) {
        *--first = '-';
    }
    memcpy(out->text, first, (size_t)(end - first));
    out->text[end - first] = '\0';
    return true;
}

static mm_number_text write_exact(double value, int fewest, int most, bool as_float) {
    for (int digits = fewest; digits < most; digits++) {
        const mm_number_text out = write_number(value, digits, false);
        double back = 0;
        mm_number_parse(out.text, strlen(out.text), &back);
        if (as_float ? (float)back == (float)value : back == value) {
            return out;
        }
    }
    return write_number(value, most, false);
}

mm_number_text mm_number_short(double value) {
    const bool whole = fabs(value) < 1e21 && value == floor(value);
    return write_number(value, whole ? 0 : 6, whole);
}

mm_number_text mm_number_fixed(double value, int decimals) {
    return write_number(value, decimals < MM_MOST_DECIMALS ? decimals : MM_MOST_DECIMALS, true);
}

mm_number_text mm_number_exact(double value) {
    mm_number_text out;
    return write_millionths(value, &out) ? out : write_exact(value, 15, 17, false);
}

mm_number_text mm_number_exact_float(float value) {
    return write_exact(value, 6, 9, true);
}

const char *mm_unfit_number_name(double value) {
    return isnan(value) ? "NaN" : isinf(value) ? "infinity" : "a number too large for a float";
}
