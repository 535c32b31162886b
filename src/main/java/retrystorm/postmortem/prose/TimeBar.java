package retrystorm.postmortem.prose;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import retrystorm.param.Words;
import retrystorm.picture.draw.Box;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.Figure;
import retrystorm.picture.draw.FontStyle;
import retrystorm.picture.draw.Pen;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.Milestone;

/** Where an outage's time went, as one bar. Only its last part, after the fix, can be put down to a loop. */
public record TimeBar(List<Part> parts) implements Figure {
    private static final double BAR_HEIGHT = 26;
    private static final double ROW_HEIGHT = 20;
    private static final double COLUMN_WIDTH = 170;

    public record Part(String label, double seconds, ColorRole ink) {
        String words() {
            return label + ": " + Words.duration(seconds);
        }
    }

    /** Is empty if the outage's length is not known. */
    public static Optional<TimeBar> of(Incident incident) {
        if (incident.outage().isEmpty()) {
            return Optional.empty();
        }
        double outage = incident.outage().getAsDouble();
        double fixed = outage - incident.afterTheFix().orElse(0);
        List<Part> parts = new ArrayList<>();
        add(parts, "noticed", incident.sinceStart(Milestone.NOTICED).orElse(0), fixed, ColorRole.WASTE);
        add(parts, "understood", incident.sinceStart(Milestone.UNDERSTOOD).orElse(0), fixed, ColorRole.DEGRADED);
        add(parts, incident.afterTheFix().isPresent() ? "fixed" : "it ended", fixed, fixed, ColorRole.FIRST_TRY);
        if (outage > fixed) {
            parts.add(new Part("After the fix", outage - fixed, ColorRole.FAILURE));
        }
        return Optional.of(new TimeBar(parts));
    }

    /** Adds the time up to a milestone, unless it is none or the milestone came after the fix. */
    private static void add(List<Part> parts, String milestone, double at, double fixed, ColorRole ink) {
        double from = parts.stream().mapToDouble(Part::seconds).sum();
        if (at > from && at <= fixed) {
            parts.add(new Part((parts.isEmpty() ? "Until " : "Then until ") + milestone, at - from, ink));
        }
    }

    /** The height that it needs at a width. */
    public double height(double width) {
        return BAR_HEIGHT + 8 + 2 * ROW_HEIGHT * Math.ceil((double) parts.size() / columns(width));
    }

    @Override
    public String title() {
        return "Where the time went";
    }

    @Override
    public String caption() {
        return Words.join(". ", parts, Part::words) + ".";
    }

    @Override
    public boolean fitsAnyWidth() {
        return true;
    }

    @Override
    public void paint(Pen pen, Box area) {
        double total = parts.stream().mapToDouble(Part::seconds).sum();
        // Every part gets a few pixels, so that a minute still shows beside a day.
        double least = 6;
        double left = area.x();
        int columns = columns(area.width());
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            double width = least + (area.width() - least * parts.size()) * part.seconds() / total;
            pen.fill(new Box(left, area.y(), width - 2, BAR_HEIGHT), 3, part.ink());
            left += width;
            int row = i / columns;
            double each = area.width() / columns;
            Box key = new Box(
                    area.x() + i % columns * each, area.y() + BAR_HEIGHT + 6 + 2 * ROW_HEIGHT * row, each, ROW_HEIGHT);
            pen.fill(new Box(key.x(), key.y() + 4, 6, 2 * ROW_HEIGHT - 8), 2, part.ink());
            String length = Words.duration(part.seconds());
            pen.label(
                    key.withoutLeft(12),
                    FontStyle.STRONG,
                    ColorRole.TEXT,
                    length + " · " + Words.percent(part.seconds() / total),
                    length);
            pen.label(
                    new Box(key.x() + 12, key.bottom() - 2, each - 12, ROW_HEIGHT),
                    FontStyle.SMALL,
                    ColorRole.MUTED,
                    part.label());
        }
    }

    @Override
    public List<List<Object>> table() {
        List<List<Object>> rows = new ArrayList<>();
        rows.add(List.of("Part of the outage", "Length"));
        parts.forEach(part -> rows.add(List.of(part.label(), Words.duration(part.seconds()))));
        return rows;
    }

    private int columns(double width) {
        return Math.max(1, Math.min(parts.size(), (int) (width / COLUMN_WIDTH)));
    }
}
