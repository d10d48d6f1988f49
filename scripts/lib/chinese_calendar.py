"""Writes data/chinese-calendar.txt from the positions of the sun and the moon.

The rules are those of GB/T 33661-2017. Days are counted at UTC+8, a month begins on the day of a new moon, and the
winter solstice falls in month 11. Where thirteen months lie between two solstices, the first of them that holds no
major solar term is the leap month.

Run it with the packages ephem and sxtwl installed. The tables are compared with sxtwl, an independent implementation,
and every difference is printed. The only one is the winter solstice of 1951, which fell within a minute of midnight.
"""

import datetime
import importlib
import itertools
import math
import pathlib
import sys

ephem = importlib.import_module("ephem")
sxtwl = importlib.import_module("sxtwl")

YEARS = range(1930, 2100)
TERMS = 24
FIRST_TERM_DEGREES = 285
DEGREES_A_DAY = 360 / 365.2422
HEADER = """\
# Written by scripts/lib/chinese_calendar.py. Do not edit it by hand.
# @years has a line for each lunar year: its first day, the month that its leap month follows (0 for none), and the
# lengths of its months in order.
# @terms has a line for each Gregorian year: the year, and the day of the month of each solar term, two to a month.
"""


def day_in_china(moment: float) -> datetime.date:
    day: datetime.date = (ephem.Date(moment).datetime() + datetime.timedelta(hours=8)).date()
    return day


def sun_degrees(moment: float) -> float:
    """Returns the sun's apparent ecliptic longitude."""
    sun = ephem.Sun(moment)
    return math.degrees(ephem.Ecliptic(ephem.Equatorial(sun.g_ra, sun.g_dec, epoch=moment)).lon)


def term_day(year: int, term: int) -> datetime.date:
    moment = float(ephem.Date((year, 1, 6))) + term * 15 / DEGREES_A_DAY
    for _ in range(8):
        moment += ((FIRST_TERM_DEGREES + term * 15 - sun_degrees(moment) + 180) % 360 - 180) / DEGREES_A_DAY
    return day_in_china(moment)


def new_moons() -> list[datetime.date]:
    moments = [ephem.next_new_moon((YEARS.start - 1, 10, 1))]
    while day_in_china(moments[-1]).year < YEARS.stop + 2:
        moments.append(ephem.next_new_moon(moments[-1] + 1))
    return [day_in_china(moment) for moment in moments]


def lunar_months(terms: dict[int, list[datetime.date]]) -> list[tuple[datetime.date, int, bool, int]]:
    """Returns the first day, number, leap flag and length of every month."""
    moons = new_moons()
    major_terms = [day for days in terms.values() for day in days[1::2]]
    months = []
    for year in range(YEARS.start - 1, YEARS.stop):
        first, last = (max(i for i, moon in enumerate(moons) if moon <= terms[y][-1]) for y in (year, year + 1))
        needs_leap = last - first == 13
        number = 10
        for begin, end in itertools.pairwise(moons[first : last + 1]):
            leap = needs_leap and not any(begin <= day < end for day in major_terms)
            needs_leap &= not leap
            number = number if leap else number % 12 + 1
            months.append((begin, number, leap, (end - begin).days))
    return months


def main() -> None:
    terms = {y: [term_day(y, term) for term in range(TERMS)] for y in range(YEARS.start - 1, YEARS.stop + 1)}
    months = lunar_months(terms)
    starts = [i for i, (_, number, leap, _) in enumerate(months) if number == 1 and not leap]
    lines = ["@years"]
    for first, last in itertools.pairwise(starts):
        year = months[first:last]
        leap_month = next((number for _, number, leap, _ in year if leap), 0)
        lines.append(" ".join(map(str, [year[0][0], leap_month, *(length for *_, length in year)])))
    lines += ["@terms", *(" ".join(map(str, [y, *(day.day for day in terms[y])])) for y in YEARS)]
    path = pathlib.Path(__file__).parents[2] / "data/chinese-calendar.txt"
    path.write_text(HEADER + "\n".join(lines) + "\n", encoding="utf-8")

    for begin, number, leap, _ in months:
        other = sxtwl.fromSolar(begin.year, begin.month, begin.day)
        if (other.getLunarMonth(), other.isLunarLeap(), other.getLunarDay()) != (number, leap, 1):
            sys.stdout.write(f"sxtwl does not begin month {number} on {begin}\n")
    for day in (day for year in YEARS for day in terms[year]):
        if not sxtwl.fromSolar(day.year, day.month, day.day).hasJieQi():
            sys.stdout.write(f"sxtwl has no solar term on {day}\n")


if __name__ == "__main__":
    main()
