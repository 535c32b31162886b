package retrystorm.postmortem.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import retrystorm.files.disk.BuiltIn;
import retrystorm.param.BadInputException;
import retrystorm.param.Words;
import retrystorm.postmortem.time.CalendarDay;
import retrystorm.teaching.lesson.Glossary;

class PastedReportTest {
    private static final Glossary GLOSSARY = new Glossary(BuiltIn.FOLDER);

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '"', textBlock = """
            At 9:37AM PST it broke. By 12:26 p.m. PST it healed.   => 09:37 PST; 12:26 PST
            It broke at 12:05 am and healed at 3 PM.               => 00:05; 15:00
            It broke at 14.05 UTC, and healed at 1530Z.            => 14:05 UTC; 15:30 UTC
            It was down from 13:28–21:15 GMT.                      => 13:28 UTC; 21:15 UTC
            Duration: 13:28-14:00                                  => 13:28; 14:00
            It was down from 11:30 to 1:15 pm.                     => 11:30; 13:15
            It broke at 1:15 PM. We noticed at 1:40.               => 13:15; 13:40
            The work was scheduled for 14:00.                      => 14:00
            2024-03-05T14:05:09.123Z broke                         => 5 March 2024 14:05:09 UTC
            2024-03-05T14:05:00-07:00 broke                        => 5 March 2024 14:05 -07:00
            14:00 UTC (07:00 PDT) broke¶14:10 UTC / 07:10 PDT ok   => 14:00 UTC; 14:10 UTC
            2024-03-05 14:05 -0700 broke                           => 5 March 2024 14:05 -0700
            14:05 14:20 broke                                      => 14:05; 14:20
            2024-03-05T14:05+02:00 broke                           => 5 March 2024 14:05 +02:00
            All times are UTC.¶14:00 broke                         => 14:00 UTC
            15:00 healed¶14:00 broke                               => 14:00; 15:00
            23:50 broke¶24:00 noticed¶00:10 healed                 => 23:50; +1 00:00; +1 00:10
            00:20 healed¶00:05 noticed¶23:50 broke                 => 23:50; +1 00:05; +1 00:20
            01:00 broke¶22:00 healed                               => 01:00; 22:00
            It healed at 22:23. Search had failed at 07:01.        => 07:01; 22:23
            It ran from 23:48 to 02:40.¶23:48 broke¶00:30 noticed  => 23:48; +1 00:30; +1 02:40
            31 Dec 2023¶23:50 broke¶00:10 healed                   => 31 December 2023 23:50; +1 1 January 2024 00:10
            Dec 31, 23:50 broke¶Jan 2, 00:10 healed                => 31 December 23:50; +2 2 January 00:10
            It ran between 18:04 and 21:16 on 27 Mar.              => 27 March 18:04; 27 March 21:16
            It began at 11 PM on May 1 and ended at 2 PM on May 3. => 1 May 23:00; +2 3 May 14:00
            On 1 May it ran between 23:00 and 01:00 on 2 May.      => 1 May 23:00; +1 2 May 01:00
            1 May¶14:05 A key from 3 March expired¶14:10 healed    => 1 May 14:05; 1 May 14:10
            14:05 | 1 May | broke¶09:00 | 3 May | healed           => 1 May 14:05; +2 3 May 09:00
            It healed at 15:00.¶On 2 May it broke at 14:00.        => 2 May 14:00; 15:00
            1 May¶Of these, 5 may fail.¶14:05 broke                => 1 May 14:05
            1 May¶The split was 50/30/20.¶14:05 broke              => 1 May 14:05
            Outage, 14-15 November 2026¶23:41 broke¶01:54 healed   => 14 November 2026 23:41; +1 15 November 2026 01:54
            Outage of 14th and 15th May¶23:41 broke¶01:54 healed   => 14 May 23:41; +1 15 May 01:54
            Outage of 14/15 May¶23:41 broke¶01:54 healed           => 14 May 23:41; +1 15 May 01:54
            Outage of 14 – 15 May¶23:41 broke¶01:54 healed         => 14 May 23:41; +1 15 May 01:54
            Outage of May 14-15¶23:41 broke¶01:54 healed           => 14 May 23:41; +1 15 May 01:54
            Sat 30 May to Sun 31 May¶23:41 broke¶01:54 healed      => 30 May 23:41; +1 31 May 01:54
            2026-11-30 – 2026-12-01¶23:41 broke¶01:54 healed       => 30 November 2026 23:41; +1 1 December 2026 01:54
            It ran from 23:41 to 01:54 on 14-15 May.               => 14 May 23:41; +1 15 May 01:54
            On 14-15 May it ran from 23:41 to 01:54.               => 14 May 23:41; +1 15 May 01:54
            It ran from 23:41 on 14 May to 16 May at 01:54.        => 14 May 23:41; +2 16 May 01:54
            Incident 4 - 15 May¶14:05 broke                        => 15 May 14:05
            INC-4-15 May¶14:05 broke                               => 15 May 14:05
            25/03/2024 14:05 broke¶03/26/2024 09:00 healed         => 25 March 2024 14:05; +1 26 March 2024 09:00
            """)
    void readsTimesAndDays(String text, String expected) {
        String found = Words.join(
                "; ",
                read(text).timeline(),
                entry -> Words.joinNonEmpty(
                        " ",
                        entry.day() == 0 ? "" : "+" + entry.day(),
                        entry.date(),
                        LocalTime.ofSecondOfDay(entry.second()).toString(),
                        entry.zone()));
        assertThat(found).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "We sample 1:10 of them, a 50:50 split, on a 16:10 aspect screen, at a ratio of 10:20.",
                "It called localhost:8080, db1:22, 10.0.0.1:22 and 00:11:22:33:44:55.",
                "We went from v1.12.30 to 2:19.03.5, and 14.05 was the version.",
                "It took 12:30, lasted for 01:23:00, and ran 10:15 minutes. Total duration: 04:51. T+00:15.",
                "In 2024 it cost $12.30 and 1405 orders, and 5 amps blew.",
                ""
            })
    void takesNothingElseForATime(String text) {
        assertThat(read(text).timeline()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "14:05 It broke. Badly.¶14:20 It healed.",
                "- **14:05 UTC** – It broke. Badly.¶• 14:20: It healed.",
                "| Time | Event |¶|---|---|¶| 14:05   | It broke. Badly. |¶| 14:20 | It healed. |",
                "1. [2024-03-05 14:05]\tIt broke. Badly.\r¶2. Tuesday 2:20\u202FPM\tIt healed.",
                "14:05¶¶It broke. Badly.¶¶14:20¶It healed.¶Lessons",
                "It healed.¶Posted Mar 05, 2024 - 14:20 UTC¶It broke. Badly.¶Posted Mar 05, 2024 - 14:05 UTC¶Footer",
                "It broke. Badly.¶14:05¶It healed.¶14:20",
                "14:05 It¶broke. Badly. 14:20 It healed."
            })
    void givesEachRowItsOwnText(String text) {
        assertThat(read(text).timeline())
                .map(PastedReport.Entry::text)
                .containsExactly("It broke. Badly.", "It healed.");
    }

    @Test
    void prefersARowToASummaryThatMentionsItsTime() {
        assertThat(read("We were down from 14:05 to 19:35.¶14:05 It broke.¶19:35 It healed.")
                        .timeline())
                .map(PastedReport.Entry::text)
                .containsExactly("It broke.", "It healed.");
    }

    @Test
    void givesATimeInProseItsSentence() {
        assertThat(read("All was well. At 2:05 p.m. on Oct. 3 it broke. We were sad.")
                        .timeline())
                .containsExactly(
                        new PastedReport.Entry(0, 50_700, "3 October", "", "At 2:05 p.m. on Oct. 3 it broke."));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
            14:00 UTC broke¶07:30 PDT healed                  => different time zones: UTC and PDT
            Timeline (UTC)¶14:00 broke¶07:30 PDT healed       => different time zones: UTC and PDT
            03/04/2024 14:00 broke¶04/05/2024 07:30 healed    => the day or the month first
            23:00 broke¶07:30 healed                          => pass midnight
            """)
    void saysWhatItCannotBeSureOf(String text, String note) {
        PastedReport report = read(text);
        assertThat(report.notes()).singleElement().asString().contains(note);
        assertThat(report.timeline()).map(PastedReport.Entry::text).containsExactly("broke", "healed");
    }

    @Test
    void countsDaysAsTheCalendarDoes() {
        LocalDate first = LocalDate.of(1999, 12, 1);
        for (int i = 0; i < 3000; i++) {
            LocalDate date = first.plusDays(i);
            int number = (int) date.toEpochDay();
            CalendarDay noYear = new CalendarDay(0, date.getMonthValue(), date.getDayOfMonth());
            assertThat(new Stamp.Day(0, 0, List.of(noYear)).number(number - 100))
                    .isEqualTo(number);
            assertThat(CalendarDay.ofEpochDay(number).words())
                    .isEqualTo(date.format(DateTimeFormatter.ofPattern("d MMMM y", Locale.ENGLISH)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "1", "14:05 ", "retry ", "x\nPosted 14:05\n"})
    void keepsEveryCharacterOfTheLongestText(String unit) {
        String text = unit.repeat(PastedReport.MAX_CHARACTERS / unit.length());
        PastedReport report = read(text);
        assertThat(report.spans().stream().map(Glossary.Span::text).collect(Collectors.joining()))
                .isEqualTo(text);
        assertThat(report.timeline())
                .hasSizeLessThanOrEqualTo(500)
                .allMatch(entry -> entry.text().length() <= 500);
        assertThatThrownBy(() -> read(text + unit))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("200,000");
    }

    private static PastedReport read(String text) {
        return PastedReport.read(text.replace('¶', '\n'), GLOSSARY);
    }
}
