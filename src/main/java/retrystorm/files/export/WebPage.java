package retrystorm.files.export;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.text.StringSubstitutor;
import retrystorm.experiment.jobs.Runner;
import retrystorm.files.disk.OverwriteGuard;
import retrystorm.files.disk.TextFiles;
import retrystorm.format.LanguageTag;
import retrystorm.param.BadInputException;
import retrystorm.param.Spelling;
import retrystorm.picture.draw.ColorRole;
import retrystorm.picture.draw.FontStyle;
import retrystorm.picture.draw.Palette;
import retrystorm.teaching.edition.Packer;
import retrystorm.teaching.edition.PageContent;
import retrystorm.teaching.lesson.ProseHtml;

/** Writes a {@link PageContent} and the simulator as one HTML file, by filling in {@code web/page.html}. */
public final class WebPage {
    private static final List<String> STYLESHEETS =
            List.of("page", "page-scenario", "page-lesson", "page-challenge", "page-drill", "page-room");

    private static final int MEGABYTE = 1_000_000;
    public static final int MAX_BYTES = 5 * MEGABYTE;

    private WebPage() {}

    public static void write(Path file, PageContent content, Runner runner) {
        write(file, content, content.language(), runner);
    }

    /** @param language that of the author's text, whatever their files say */
    public static void write(Path file, PageContent content, LanguageTag language, Runner runner) {
        checkLanguage(content, language);
        String packed = Packer.pack(content);
        // The check comes after packing, because packing reads the last of the inputs.
        OverwriteGuard.check(file);
        Map<String, String> parts = parts(content.title(), language, packed);
        int room = MAX_BYTES - size(fill(parts, ""));
        if (room <= 0) {
            throw tooBig(packed, -room);
        }

        String withResults = Packer.withResults(packed, runner);
        // The fallback is made from the packed content, so that it cannot reveal anything that was left out.
        String fallback = StaticPageContent.of(PageContent.unpack(withResults), language, runner);
        if (size(fallback) >= room) {
            fallback = StaticPageContent.wordsOnly(fallback);
        }
        if (size(fallback) >= room) {
            throw tooBig(packed, size(fallback) - room);
        }
        Map<String, String> quicker = new HashMap<>(parts);
        quicker.put("edition", gzipBase64(withResults.getBytes(StandardCharsets.UTF_8)));
        String page = fill(quicker, fallback);
        // The results only save time, so a page that has no room for them goes without.
        TextFiles.write(file, size(page) < MAX_BYTES ? page : fill(parts, fallback));
    }

    /** A wrong language is worse than none, since a screen reader would mispronounce every word. */
    private static void checkLanguage(PageContent content, LanguageTag language) {
        if (!content.hasAuthorsText() && !language.isEnglish()) {
            throw new BadInputException(
                    "The built-in material is in English, so its page cannot be marked as " + language.tag() + ".");
        }
        for (String code : Locale.getISOLanguages()) {
            if (Locale.forLanguageTag(code).getISO3Language().equals(language.primary())) {
                throw new BadInputException("A page names this language " + code + ", not " + language.primary() + ".");
            }
        }
        Locale locale = Locale.forLanguageTag(language.primary());
        if (locale.getDisplayLanguage(Locale.ENGLISH).equals(locale.getLanguage())) {
            throw new BadInputException(
                    "No language has the code " + Spelling.quote(language.primary()) + ". " + LanguageTag.ADVICE);
        }
    }

    private static Map<String, String> parts(String title, LanguageTag language, String packed) {
        String boot = Resources.text("/web/boot.js");
        String runtime = Resources.text("/web/runtime.js");
        String licence = Resources.text(FontStyle.BODY.resource().replaceFirst("[^/]+$", "LICENSE.txt"));
        return Map.ofEntries(
                Map.entry("title", ProseHtml.escape(title)),
                Map.entry("language", language.tag()),
                Map.entry("handoutStyle", Html.style("print")),
                Map.entry(
                        "appStyle",
                        colours(":root", Palette.LIGHT)
                                + colours(":root[data-theme=dark]", Palette.DARK)
                                + STYLESHEETS.stream().map(Html::style).collect(Collectors.joining())),
                Map.entry("shellStyle", Resources.text("/web/shell.css")),
                Map.entry("boot", boot),
                Map.entry("runtime", runtime),
                Map.entry("hashes", hash(boot) + " " + hash(runtime)),
                Map.entry("notices", ProseHtml.escape(Resources.text("/web/notices.txt") + licence)),
                Map.entry("edition", gzipBase64(packed.getBytes(StandardCharsets.UTF_8))),
                Map.entry("module", gzipBase64(Resources.bytes("/web/retrystorm.wasm"))),
                Map.entry("regular", gzipBase64(Resources.bytes(FontStyle.BODY.resource()))),
                Map.entry("strong", gzipBase64(Resources.bytes(FontStyle.STRONG.resource()))));
    }

    /** Substitutes in one pass, so that an author's text is never mistaken for a placeholder. */
    private static String fill(Map<String, String> parts, String fallback) {
        return new StringSubstitutor(name -> parts.getOrDefault(name, fallback))
                .setDisableSubstitutionInValues(true)
                .replace(Resources.text("/web/page.html"));
    }

    private static String colours(String selector, Palette palette) {
        StringBuilder css = new StringBuilder(selector + " {\n");
        for (ColorRole colorRole : ColorRole.values()) {
            String name = "--" + Spelling.hyphenated(colorRole.name());
            css.append("  " + name + ": " + Palette.hex(palette.fill(colorRole)) + "; ")
                    .append(name + "-text: " + Palette.hex(palette.text(colorRole)) + "; ")
                    .append(name + "-tint: " + Palette.hex(palette.tint(colorRole, Palette.TINT)) + ";\n");
        }
        return css + "}\n";
    }

    /** Returns the hash by which the page's content security policy allows a script to run. */
    private static String hash(String script) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(script.getBytes(StandardCharsets.UTF_8));
            return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private static String gzipBase64(byte[] bytes) {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(compressed)) {
            out.write(bytes);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return Base64.getEncoder().encodeToString(compressed.toByteArray());
    }

    private static int size(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length;
    }

    private static BadInputException tooBig(String packed, int over) {
        String pictures = Packer.pictures(packed).entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .limit(5)
                .map(picture -> picture.getKey() + " (" + megabytes(picture.getValue()) + ")")
                .collect(Collectors.joining(", "));
        return new BadInputException("The page would be " + megabytes(MAX_BYTES + over) + ", and the limit is "
                + megabytes(MAX_BYTES) + ". "
                + (pictures.isEmpty()
                        ? "Share it in smaller parts."
                        : "Shrink or leave out its biggest pictures: " + pictures + "."));
    }

    /** Rounds up, so that a page that is over the limit never appears to be just within it. */
    private static String megabytes(int bytes) {
        return Numbers.plain(Math.ceil(100.0 * bytes / MEGABYTE) / 100) + " MB";
    }
}
