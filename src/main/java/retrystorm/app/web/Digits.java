package retrystorm.app.web;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import retrystorm.experiment.FinishedRun;
import retrystorm.experiment.explain.Explainer;
import retrystorm.experiment.figure.Comparison;
import retrystorm.experiment.jobs.Runner;
import retrystorm.experiment.jobs.SlicedBackground;
import retrystorm.files.export.Brief;
import retrystorm.format.Examples;
import retrystorm.metrics.Reading;
import retrystorm.param.BadInputException;
import retrystorm.param.Spelling;
import retrystorm.param.Words;
import retrystorm.picture.draw.Figure;
import retrystorm.picture.story.Narrator;
import retrystorm.picture.story.Verdicts;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.IncidentFiles;
import retrystorm.postmortem.incident.Subject;
import retrystorm.postmortem.inference.Analysis;
import retrystorm.postmortem.prose.BriefContent;
import retrystorm.postmortem.prose.Play;
import retrystorm.postmortem.prose.Report;
import retrystorm.postmortem.time.CalendarDay;
import retrystorm.run.Frame;
import retrystorm.run.Score;
import retrystorm.run.Summary;
import retrystorm.scenario.Scenario;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.ChallengeReader;
import retrystorm.teaching.challenge.Grades;
import retrystorm.teaching.drill.Dashboards;
import retrystorm.teaching.drill.Drill;
import retrystorm.teaching.drill.OrderPlan;
import retrystorm.teaching.drill.Par;
import retrystorm.teaching.drill.Round;
import retrystorm.teaching.edition.PageContent;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonReader;
import retrystorm.teaching.lesson.LessonRuns;
import retrystorm.teaching.lesson.Library;
import retrystorm.teaching.lesson.RenderedStep;

/**
 * The results of a page's runs and steps as lines of text, so that tests can compare a browser with the JVM. Numbers
 * are hashed by their bits. It simulates on the caller's thread, and only tests call it.
 */
public final class Digits {
    private static final Runner RUNNER = Runner.UNSTOPPABLE;
    private static final String INCIDENT = """
            timeline: {began: "14 March 2025 11:50 pm", fixed: 20 min, ended: "01:35"}
            reported-cause: retries
            load: much higher
            ended-by: blocking
            cost-per-minute: 500 CHF
            action-items: [{text: Wait longer, kind: backoff, cost: 20k}]
            """;

    private final List<String> lines = new ArrayList<>();

    /** It has what an ID loses or changes: a leading zero, a space, capitals, and digits of other scripts. */
    private static final String STUDENT_ID = "0É 12-３٤Z";

    private Digits() {}

    /** The names of its scenarios, lessons, challenges and drill. */
    public static Set<String> names(PageContent content) {
        return subjects(content).keySet();
    }

    public static String of(PageContent content, String name) {
        Map<String, Supplier<Digits>> subjects = subjects(content);
        Supplier<Digits> subject = subjects.get(name);
        if (subject == null) {
            throw new BadInputException(
                    Spelling.quote(name) + " is not in this page. " + Spelling.suggest(name, subjects.keySet()));
        }
        return String.join("\n", subject.get().lines);
    }

    private static Map<String, Supplier<Digits>> subjects(PageContent content) {
        Map<String, Supplier<Digits>> all = new LinkedHashMap<>();
        if (content instanceof PageContent.OfScenario one) {
            all.put("scenario", () -> of(one.scenario()));
        } else if (content instanceof PageContent.OfLecture one) {
            one.lecture()
                    .slides()
                    .forEach(slide -> all.put(slide.lesson().folder().name(), () -> of(slide.lesson())));
        } else if (content instanceof PageContent.OfChallenge one) {
            all.put(one.challenge().folder().name(), () -> of(one.challenge()));
        } else if (content instanceof PageContent.OfDrill one) {
            all.put("drill", () -> of(one.drill()));
        } else {
            Library library = new Library(content.builtIn());
            Examples.NAMES.forEach(name -> all.put("scenarios/" + name, () -> of(Examples.read(library.root(), name))));
            library.course().forEach(folder -> all.put(folder.name(), () -> of(LessonReader.read(folder))));
            library.incidents()
                    .forEach(folder -> all.put("postmortems/" + folder.name(), () -> of(LessonReader.read(folder))));
            Challenge.in(library)
                    .forEach(folder -> all.put("challenges/" + folder.name(), () -> of(ChallengeReader.read(folder))));
            Challenge.problemSetsIn(library)
                    .forEach(folder -> all.put(
                            "problem-sets/" + folder.name(),
                            () -> of(ChallengeReader.read(folder).forStudent(STUDENT_ID))));
            all.put("drill", () -> of(Drill.in(library)));
            all.put("post-mortem", () -> of(IncidentFiles.read(INCIDENT, "incident.yaml")));
        }
        return all;
    }

    private static Digits of(Scenario scenario) {
        Digits digits = new Digits();
        Frame last = Explainer.explain(scenario, RUNNER);
        digits.addRun("run", FinishedRun.of(last));
        digits.add("run sentence", Narrator.describe(last));
        return digits;
    }

    private static Digits of(Lesson lesson) {
        Digits digits = new Digits();
        LessonRuns lessonRuns = LessonRuns.of(lesson, RUNNER);
        lesson.runs().keySet().forEach(name -> digits.addRun(name, lessonRuns.run(name)));
        for (int i = 0; i < lesson.steps().size(); i++) {
            RenderedStep page = RenderedStep.of(lesson, i, lessonRuns, RUNNER);
            String step = "step " + (i + 1);
            digits.add(step, page.text().plain());
            digits.add(step + " choices, goal and sources", List.of(page.choices(), page.goal(), page.sources()));
            page.figure().ifPresent(figure -> digits.addFigure(step + " figure", figure));
        }
        return digits;
    }

    private static Digits of(Challenge challenge) {
        Digits digits = new Digits();
        challenge.told(RUNNER).forEach(text -> digits.add("text", text.plain()));
        digits.add("goals", digest(DoubleStream.of(Grades.values(challenge, List.of(), 1, RUNNER))));
        challenge
                .numericQuestions()
                .forEach(question -> digits.add(
                        question.key(), question.measure(challenge, RUNNER).toPlainString()));
        return digits;
    }

    /** The first round of each cause under its remedy, and the search for par on the drill's last cause. */
    private static Digits of(Drill drill) {
        Digits digits = new Digits();
        List<Round> rounds = drill.causes().stream()
                .flatMap(cause -> drill.roundsOf(cause, 1).stream())
                .toList();
        for (Round round : rounds) {
            String name = "round " + round.number();
            OrderPlan remedy = round.cause().remedy();
            Frame last = RUNNER.frameAt(round.under(remedy), drill.system().duration());
            digits.add(name, round.cause().label() + " " + round.labels(remedy));
            digits.add(name + " history", digest(last.history().rows().stream().flatMapToDouble(Digits::values)));
            Dashboards.of(drill, last, round.timed(remedy))
                    .forEach(figure -> digits.addFigure(name + " dashboard", figure));
        }
        Round searched = rounds.get(rounds.size() - 1);
        Par par = Par.of(searched, RUNNER);
        digits.add("par", Words.count(par.target()) + " " + searched.labels(par.plan()));
        return digits;
    }

    private static Digits of(Incident incident) {
        Digits digits = new Digits();
        Report report = new Report(new Analysis(Subject.of(incident), new SlicedBackground()).await(() -> {}));
        CalendarDay today = new CalendarDay(2025, 4, 1);
        digits.add("text", new BriefContent(report).text(today));
        digits.add("captions", Words.join(" ", report.play().orElseThrow().captions(), Play.Caption::text));
        digits.add(
                "brief",
                Brief.html(report, today, (text, font) -> 7.0 * text.length()).hashCode());
        digits.add("file", IncidentFiles.write(incident));
        return digits;
    }

    private void addRun(String name, FinishedRun run) {
        Summary summary = run.summary();
        add(name + " history", digest(run.history().rows().stream().flatMapToDouble(Digits::values)));
        add(name + " totals", digest(values(summary.totals())));
        add(
                name + " times",
                digest(summary.distributions().values().stream()
                        .flatMap(own -> own.values().stream())
                        .flatMapToDouble(one -> DoubleStream.of(one.mean(), one.p50(), one.p99(), one.max()))));
        for (Score score : Score.of(summary.scenario())) {
            add(name + " " + score.key(), score.show(summary) + " " + digest(DoubleStream.of(score.of(summary))));
        }
        add(name + " verdict", summary.verdict() + " " + Verdicts.sentence(summary));
    }

    private void addFigure(String name, Figure figure) {
        if (figure instanceof Comparison comparison) {
            add(name + " scorecards", comparison.scorecards());
        }
        List<Object> cells = figure.table().stream().flatMap(List::stream).toList();
        add(name, figure.title() + " " + figure.caption());
        add(
                name + " words",
                cells.stream().filter(String.class::isInstance).distinct().toList());
        add(
                name + " numbers",
                digest(cells.stream().filter(Double.class::isInstance).mapToDouble(cell -> (Double) cell)));
    }

    private void add(String what, Object value) {
        lines.add(what + ": " + value);
    }

    private static DoubleStream values(Reading reading) {
        return reading.columns().all().stream().mapToDouble(column -> reading.get(column.owner(), column.metric()));
    }

    private static String digest(DoubleStream numbers) {
        long digest = 0;
        for (double number : numbers.toArray()) {
            // The rotation brings a double's high bits round to where the multiplication spreads them.
            digest = (Long.rotateLeft(digest, 29) ^ Double.doubleToLongBits(number)) * 0x9E3779B97F4A7C15L + 1;
        }
        return Long.toHexString(digest);
    }
}
