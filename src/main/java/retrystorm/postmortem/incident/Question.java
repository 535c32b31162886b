package retrystorm.postmortem.incident;

import java.util.List;
import java.util.NavigableMap;
import java.util.function.Function;
import java.util.stream.Stream;
import retrystorm.param.Choice;
import retrystorm.param.Quantity;
import retrystorm.param.Spelling;
import retrystorm.param.Words;

/**
 * A question with a single answer. The form, the file and the brief are all made from these.
 *
 * @param example of an answer that is typed; empty for prose, and where one of the options must be chosen
 * @param options the answers to offer; empty if there are none
 */
public record Question<T>(
        String key,
        String prompt,
        String example,
        List<T> options,
        Function<String, T> parser,
        Function<T, String> printer) {
    private static final Quantity FAILED_SHARE = Quantity.SHARE.atLeast(0.001);
    private static final Quantity SEEDS = Quantity.count(0, 1e15);

    public static final Question<String> TITLE = prose("incident", "What do you call this outage?");
    public static final Question<String> DATE = prose("date", "On what date was it?");
    public static final Question<String> SUMMARY = prose("summary", "In your own words, what happened?");
    public static final Question<String> REPORT_TEXT = prose("report-text", "What does the report say?");

    public static final Question<Double> FAULT =
            typed("fault", "How long did the first fault last?", "2 min", Lengths::parse, Lengths::print);
    public static final Question<Double> OUTAGE =
            typed("outage", "How long were customers affected?", "1 h 30 min", Lengths::parse, Lengths::print);
    public static final Question<OutageCause> REPORTED_CAUSE =
            choice("reported-cause", "What does your report say kept it going?", OutageCause.class);

    public static final Question<Answers.Trigger> TRIGGER =
            choice("trigger", "What went wrong first?", Answers.Trigger.class);
    public static final Question<Answers.Symptom> SYMPTOM =
            choice("symptom", "What did customers mostly see?", Answers.Symptom.class);
    public static final Question<Double> FAILED = typed(
            "failed",
            "What share of the requests failed?",
            "80%",
            text -> FAILED_SHARE.parse(Lengths.withoutApproximation(text)),
            FAILED_SHARE::print);
    public static final Question<TrafficLevel> DEMAND =
            traffic("demand", "How much traffic came from real customers while it lasted?");
    public static final Question<TrafficLevel> LOAD = traffic("load", "How much traffic reached the failing service?");
    public static final Question<Answers.Servers> SERVERS =
            choice("servers", "What did the failing service’s servers do?", Answers.Servers.class);
    public static final Question<Answers.Cache> CACHE =
            choice("cache", "What did its cache (a store of recent answers) do?", Answers.Cache.class);
    public static final Question<Answers.Sign> SIGN =
            choice("also-seen", "What else did the engineers see?", Answers.Sign.class);
    public static final Question<Answers.Ending> ENDING =
            choice("ended-by", "What ended the outage?", Answers.Ending.class);

    public static final Question<Answers.Retries> RETRIES =
            choice("retries", "Is a failed request sent again?", Answers.Retries.class);
    public static final Question<Answers.Waiting> WAITING =
            choice("waiting", "How long is the wait before it is sent again?", Answers.Waiting.class);
    public static final Question<Answers.Toolkit> TOOLKIT =
            choice("library", "Does ready-made software send it again? Which?", Answers.Toolkit.class);
    public static final Question<Answers.Busy> BUSY =
            choice("busy", "How busy was the service just before?", Answers.Busy.class);
    public static final Question<Answers.Callers> CALLERS =
            choice("callers", "Who sends the requests?", Answers.Callers.class);
    public static final Question<Answers.Layers> LAYERS = choice(
            "layers",
            "How many services does a request pass through before the one that failed?",
            Answers.Layers.class);

    public static final Question<String> CURRENCY =
            typed("currency", "Which currency are the amounts in?", "EUR", Money::parseCurrency, text -> text);
    public static final Question<Money> COST_PER_MINUTE =
            money("cost-per-minute", "What does a minute of full outage cost?", "$500");
    public static final Question<Double> HOW_OFTEN = typed(
            "how-often",
            "How often does such an outage happen?",
            "twice a year",
            OutageFrequency::parse,
            OutageFrequency::print);
    public static final Question<NavigableMap<Double, Double>> REFUNDS = typed(
            "sla",
            "What is refunded when a month’s uptime falls below each level?",
            Costs.EXAMPLE_TIERS,
            Costs::parseTiers,
            Costs::printTiers);
    public static final Question<Money> MONTHLY_BILL =
            money("monthly-bill", "What do customers pay in a month?", "$200,000");
    public static final Question<Money> SERVER_BILL =
            money("server-bill", "What do the servers cost in a month?", "$20,000");

    public static final Question<Double> SEED =
            typed("seed", "Which seed do the simulations use?", "1", SEEDS::parse, SEEDS::print);

    /** The manager's own text, which is kept just as it was typed. */
    public static final List<Question<?>> PROSE = List.of(TITLE, DATE, SUMMARY, REPORT_TEXT);
    /** The facts against which a cause is checked. */
    public static final List<Question<?>> FACTS =
            List.of(TRIGGER, SYMPTOM, FAILED, DEMAND, LOAD, SERVERS, CACHE, SIGN, RETRIES, ENDING);
    /** What makes the simulated systems more like the real one. */
    public static final List<Question<?>> SYSTEM = List.of(WAITING, TOOLKIT, BUSY, CALLERS, LAYERS);

    public static final List<Question<?>> COSTS =
            List.of(CURRENCY, COST_PER_MINUTE, HOW_OFTEN, REFUNDS, MONTHLY_BILL, SERVER_BILL);
    public static final List<Question<?>> ALL = Stream.<List<Question<?>>>of(
                    PROSE, List.of(FAULT, OUTAGE, REPORTED_CAUSE), FACTS, SYSTEM, COSTS, List.of(SEED))
            .flatMap(List::stream)
            .toList();

    /** The question that has this among its options. */
    public static Question<?> answeredBy(Answers.Worded answer) {
        return ALL.stream()
                .filter(question -> question.options.contains(answer))
                .findFirst()
                .orElseThrow();
    }

    /** An option of a menu, with the text that {@link Incident#withText} takes for it. */
    public record Option(String text, String words) {}

    public List<Option> menu() {
        return options.stream()
                .map(option -> new Option(printer.apply(option), words(option)))
                .toList();
    }

    /** An answer as a person reads it. */
    public String words(T answer) {
        if (answer instanceof Answers.Worded worded) {
            return worded.words();
        }
        return equals(FAILED) && answer instanceof Double share ? Words.percent(share) : printer.apply(answer);
    }

    @Override
    public String toString() {
        return key;
    }

    static boolean isUnknown(String text) {
        return text.isBlank() || Spelling.fold(text).equals("unknown");
    }

    /** Reads a choice, whatever its spaces and hyphens. */
    static <T> T choose(Choice<T> choice, String text) {
        String typed = Spelling.fold(text).replaceAll("[ _-]", "");
        return choice.parse(choice.words().stream()
                .filter(key -> key.replace("-", "").equals(typed))
                .findFirst()
                .orElse(text));
    }

    private static Question<String> prose(String key, String prompt) {
        return typed(key, prompt, "", text -> text, text -> text);
    }

    private static Question<Money> money(String key, String prompt, String example) {
        return typed(key, prompt, example, Money::parse, Money::print);
    }

    private static Question<TrafficLevel> traffic(String key, String prompt) {
        return new Question<>(key, prompt, "3x", TrafficLevel.IN_WORDS, TrafficLevel::parse, TrafficLevel::print);
    }

    private static <T> Question<T> typed(
            String key, String prompt, String example, Function<String, T> parser, Function<T, String> printer) {
        return new Question<>(key, prompt, example, List.of(), parser, printer);
    }

    private static <E extends Enum<E>> Question<E> choice(String key, String prompt, Class<E> type) {
        Choice<E> choice = Choice.of(type);
        return new Question<>(key, prompt, "", choice.options(), text -> choose(choice, text), choice::print);
    }
}
