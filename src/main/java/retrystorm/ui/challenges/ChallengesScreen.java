package retrystorm.ui.challenges;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.IntStream;
import retrystorm.challenge.Challenge;
import retrystorm.challenge.ChallengeReader;
import retrystorm.challenge.Drill;
import retrystorm.format.Folder;
import retrystorm.session.Homework;
import retrystorm.ui.lessons.Shelf;
import retrystorm.ui.shell.FilePicker;
import retrystorm.ui.shell.Shell;

/** The challenges, the drill, and a way to open one that an instructor has set. */
public final class ChallengesScreen extends Shelf {
    private static final FilePicker.Kind OWN = new FilePicker.Kind("Challenges", List.of("md"));

    private final Shell shell;
    private final List<Challenge> challenges =
            Challenge.builtIn().stream().map(ChallengeReader::read).toList();
    private final Drill drill = Drill.builtIn();

    public ChallengesScreen(Shell shell) {
        this.shell = shell;
    }

    @Override
    protected void fill() {
        addSection(
                "Challenges",
                "Find one policy that survives every incident. They get harder as they go.",
                IntStream.range(0, challenges.size())
                        .mapToObj(index -> {
                            Challenge challenge = challenges.get(index);
                            return card(
                                    (index + 1) + ". " + challenge.title(),
                                    challenge.summary(),
                                    Homework.isSolved(challenge, shell.store()) ? "✓ Solved" : "",
                                    () -> shell.push(new ChallengeScreen(challenge, shell)));
                        })
                        .toList());
        addSection(
                "More",
                "",
                List.of(
                        card(
                                drill.title(),
                                "Practice, not for marks. The storm is already running, and there is no rewind.",
                                shell.store()
                                        .get(DrillScreen.BEST)
                                        .map(best -> "Best: " + best + " served")
                                        .orElse(""),
                                () -> shell.push(new DrillScreen(drill, shell))),
                        card(
                                "Open a set challenge…",
                                "The challenge.md that your instructor gave you.",
                                "",
                                () -> shell.files()
                                        .toOpen(OWN)
                                        .ifPresent(file -> shell.attempt(() -> shell.push(new ChallengeScreen(
                                                ChallengeReader.read(new Folder(requireNonNull(
                                                        file.toAbsolutePath().getParent()))),
                                                shell)))))));
    }
}
