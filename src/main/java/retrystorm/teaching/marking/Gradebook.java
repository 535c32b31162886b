package retrystorm.teaching.marking;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import retrystorm.format.CsvTable;
import retrystorm.format.FileErrors;
import retrystorm.param.BadInputException;
import retrystorm.param.NumberParser;
import retrystorm.param.Spelling;

/** Canvas's gradebook export or Moodle's grading worksheet, with every cell as it was written. */
public final class Gradebook {
    /**
     * @param row its index in {@link #rows}
     * @param schoolIds what the student may know as their ID, the likeliest first
     */
    record Student(int row, String id, String name, List<String> schoolIds) {
        String label() {
            return name.isEmpty() ? "Participant " + id : name + " (" + id + ")";
        }
    }

    private static final Pattern ASSIGNMENT_ID = Pattern.compile("\\s*\\(\\d+\\)$");
    private static final Pattern STUDENT_ID = Pattern.compile("\\D*(" + NumberParser.SHAPE + ")\\D*");
    private static final String MAXIMUM = "Maximum grade";

    /** No assignment is taken to be worth more, so a maximum of 100,000 is 100 with three decimals. */
    private static final double MAX_POINTS = 10_000;

    private final CsvTable table;
    private final String lineEnd;
    private final boolean hasByteOrderMark;
    private final List<String> headings;

    private Gradebook(CsvTable table, String text) {
        this.table = table;
        lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
        hasByteOrderMark = text.startsWith("\uFEFF");
        headings = normalized(table.rows().get(0));
    }

    public static Gradebook read(String text, String file) {
        CsvTable whole = CsvTable.read(text, file);
        int first = IntStream.range(0, Math.min(whole.rows().size(), CsvTable.MAX_HEADING_ROWS))
                .filter(row -> !Collections.disjoint(
                        normalized(whole.rows().get(row)), List.of("student", "lastname", "identifier")))
                .findFirst()
                .orElseThrow(
                        () -> new FileErrors(file)
                                .fatal(
                                        1,
                                        "This is neither Canvas's gradebook export, which starts with Student and ID, nor the"
                                                + " grading worksheet of a Moodle assignment, in English, which starts with Identifier."));
        CsvTable table = new CsvTable(
                file,
                whole.separator(),
                whole.rows().subList(first, whole.rows().size()));
        Gradebook book = new Gradebook(table, text);
        for (String name : book.isCanvas() ? List.of("ID", "Section") : List.of("Grade", MAXIMUM)) {
            if (book.column(name) < 0) {
                throw table.error(
                        table.rows().get(0),
                        "It has no column " + Spelling.quote(name) + ". Export it again"
                                + (book.isCanvas() ? "." : ", from an assignment that is graded in points."));
            }
        }
        table.rows().forEach(row -> table.requireWidth(row, book.headings.size()));
        return book;
    }

    public boolean isCanvas() {
        return column("Student") >= 0 || column("LastName") >= 0;
    }

    /** The headings of Canvas's assignments. Moodle's worksheet is for one assignment, and does not name it. */
    public List<String> assignments() {
        int pointsRow = pointsRow();
        return IntStream.range(0, isCanvas() ? headings.size() : 0)
                .filter(column -> column > column("Section")
                        || ASSIGNMENT_ID.matcher(headings.get(column)).find())
                .filter(column -> !headings.get(column).isEmpty()
                        && !Spelling.fold(cell(pointsRow, column)).contains("read only"))
                .mapToObj(table.rows().get(0).cells()::get)
                .toList();
    }

    /** The assignments of this name, with or without the number that Canvas puts after it. */
    public List<String> assignmentsCalled(String name) {
        return assignments().stream()
                .filter(heading -> {
                    String plain = Names.normalize(heading);
                    return List.of(plain, ASSIGNMENT_ID.matcher(plain).replaceFirst(""))
                            .contains(Names.normalize(name));
                })
                .toList();
    }

    Optional<String> assignment(String name) {
        List<String> found = assignmentsCalled(name);
        if (found.size() > 1) {
            throw new BadInputException(file() + " has more than one assignment of that name. Choose one in full: "
                    + String.join(", ", found) + ".");
        }
        return found.stream().findFirst();
    }

    /** The separator of the file to import. Both systems read commas, and only Canvas detects semicolons. */
    public char separator() {
        return isCanvas() && table.separator() == ';' ? ';' : ',';
    }

    public String firstHeading() {
        return table.rows().get(0).cells().get(0);
    }

    public boolean hasByteOrderMark() {
        return hasByteOrderMark;
    }

    public String lineEnd() {
        return lineEnd;
    }

    String file() {
        return table.file();
    }

    /** A copy that may be changed, in which every row is as wide as the headings. */
    List<List<String>> rows() {
        List<List<String>> rows = new ArrayList<>();
        for (CsvTable.Row row : table.rows()) {
            List<String> cells = new ArrayList<>(row.cells());
            cells.addAll(Collections.nCopies(headings.size(), ""));
            rows.add(new ArrayList<>(cells.subList(0, headings.size())));
        }
        return rows;
    }

    /** The index of the column with this heading, or -1. */
    int column(String name) {
        return headings.indexOf(Names.normalize(name));
    }

    /** The index of Canvas's row "Points Possible", or -1. */
    int pointsRow() {
        return IntStream.range(1, Math.min(table.rows().size(), CsvTable.MAX_HEADING_ROWS))
                .filter(row -> normalized(table.rows().get(row)).contains("points possible"))
                .findFirst()
                .orElse(-1);
    }

    /** The parser for a column of marks, which also says with which decimal mark to write them. */
    NumberParser numberParser(int column) {
        NumberParser shown = NumberParser.of(Stream.concat(table.column(column), table.column(column(MAXIMUM))));
        String maximum = isCanvas() ? cell(pointsRow(), column) : cell(1, MAXIMUM);
        if (shown != NumberParser.UNDECIDED || !NumberParser.isAmbiguous(maximum)) {
            return shown;
        }
        // Moodle separates cells with commas in every language, so a comma in a number could still be a decimal mark.
        boolean isDecimal = (table.separator() == ',' && maximum.contains("."))
                || NumberParser.asThousands(maximum).parse(maximum).doubleValue() > MAX_POINTS;
        return isDecimal ? NumberParser.asDecimal(maximum) : NumberParser.UNDECIDED;
    }

    /** What a student's cell is marked out of, or 0 if Canvas does not say. */
    double maximum(Student student, int column, NumberParser parser) {
        int row = isCanvas() ? pointsRow() : student.row();
        if (row < 0 && column < headings.size()) {
            throw table.error(
                    table.rows().get(0), "It has no row \"Points Possible\" to scale the marks to. Export it again.");
        }
        String maximum = cell(row, isCanvas() ? column : column(MAXIMUM));
        if (isCanvas() && maximum.isEmpty()) {
            return 0;
        }
        CsvTable.Row source = table.rows().get(row);
        if (!NumberParser.isNumber(maximum)) {
            throw table.error(
                    source,
                    "The maximum grade is " + Spelling.quote(maximum) + ", which is not a number. Export it again.");
        }
        return table.at(source, () -> parser.parse(maximum)).doubleValue();
    }

    List<Student> students() {
        List<Student> students = new ArrayList<>();
        for (int row = 1; row < table.rows().size(); row++) {
            Matcher id = STUDENT_ID.matcher(cell(row, isCanvas() ? "ID" : "Identifier"));
            if (id.matches()) {
                // A spreadsheet may have given the ID decimals or thousands separators.
                students.add(new Student(row, id.group(1).replaceAll("[.,]00?$|\\D", ""), name(row), schoolIds(row)));
            }
        }
        return students;
    }

    /** Empty if there is no such column. */
    String cell(int row, String heading) {
        return cell(row, column(heading));
    }

    private String cell(int row, int column) {
        return row < 0 || row >= table.rows().size()
                ? ""
                : table.rows().get(row).cell(column);
    }

    /** A login counts only beside a student number, since alone it would make every typed number look wrong. */
    private List<String> schoolIds(int row) {
        String number = cell(row, isCanvas() ? "SIS User ID" : "ID number");
        // A spreadsheet may have rounded a long number, as in 1.23457E+11.
        return number.isBlank() || number.matches("(?i)[\\d.,]+e\\+\\d+")
                ? List.of()
                : Stream.of(number, cell(row, isCanvas() ? "SIS Login ID" : "Username"))
                        .filter(id -> !id.isBlank())
                        .toList();
    }

    private String name(int row) {
        return StringUtils.normalizeSpace(
                isCanvas()
                        ? cell(row, "Student") + cell(row, "FirstName") + " " + cell(row, "LastName")
                        : cell(row, "Full name"));
    }

    private static List<String> normalized(CsvTable.Row row) {
        return row.cells().stream().map(Names::normalize).toList();
    }
}
