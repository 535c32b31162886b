package retrystorm.app.desktop.challenges;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import retrystorm.app.desktop.canvas.ThumbnailGallery;
import retrystorm.app.desktop.drill.DrillScreen;
import retrystorm.app.desktop.shell.FilePicker;
import retrystorm.app.desktop.shell.Nodes;
import retrystorm.app.desktop.shell.Shell;
import retrystorm.app.study.ChallengeSession;
import retrystorm.app.study.ChallengeText;
import retrystorm.app.study.DrillRecord;
import retrystorm.app.study.Preview;
import retrystorm.files.disk.BuiltIn;
import retrystorm.files.disk.BuiltInList;
import retrystorm.files.disk.DiskFolder;
import retrystorm.files.disk.RecentFiles;
import retrystorm.format.Folder;
import retrystorm.teaching.challenge.Challenge;
import retrystorm.teaching.challenge.ChallengeReader;
import retrystorm.teaching.drill.Drill;

/** The challenges, the drill, and a way to open one that an instructor has set. */
public final class ChallengesScreen extends ThumbnailGallery {
    private static final FilePicker.Kind OWN = new FilePicker.Kind("Challenges", List.of("md"));

    private final List<Challenge> challenges = BuiltInList.CHALLENGES.get();
    private final List<Challenge> problemSets = BuiltInList.PROBLEM_SETS.get();
    private final Drill drill = Drill.in(BuiltIn.LIBRARY);

    public ChallengesScreen(Shell shell) {
        super(shell);
    }

    @Override
    protected void fill() {
        List<Node> set = RecentFiles.challenges(shell.store()).stream()
                .map(own -> card(own.title(), own.summary(), status(own), () -> openFolder(own.folder())))
                .toList();
        if (!set.isEmpty()) {
            addSection("Set for you", "Challenges that you opened from a file.", set);
        }
        List<Node> builtIn = new ArrayList<>();
        for (Challenge challenge : challenges) {
            int index = builtIn.size();
            String title = (index + 1) + ". " + challenge.title();
            Preview preview = Preview.of(challenge);
            builtIn.add(card(preview, isNext(index), title, challenge.summary(), status(challenge), () -> open(index)));
        }
        addSection("Challenges", ChallengeText.ABOUT_CHALLENGES, builtIn);
        List<Node> sets = problemSets.stream()
                .map(one -> card(
                        Preview.of(one),
                        false,
                        one.title(),
                        one.summary(),
                        status(one),
                        () -> openFolder(one.folder())))
                .toList();
        addSection("Problem sets", ChallengeText.ABOUT_PROBLEM_SETS, sets);
        List<Node> labs = BuiltInList.LABS.get().stream()
                .map(lab -> card(lab.title(), lab.summary(), "", () -> openFolder(lab.folder())))
                .toList();
        addSection("Programming labs", "Write the policy yourself, in Python or Java, and watch it work.", labs);
        Node practice = card(
                drill.title(),
                "Practice, not for marks. Read the dashboards, name the cause and give the orders.",
                new DrillRecord(drill, shell.store()).status(),
                () -> shell.push(new DrillScreen(drill, shell)));
        Runnable openDrill = () -> DrillScreen.openOwn(shell);
        Runnable openOwn = () -> shell.files().toOpen(OWN).ifPresent(file -> openFolder(DiskFolder.at(file)));
        Node setDrill = card("Open a set drill…", "The drill.yaml that your instructor gave you.", "", openDrill);
        Node setChallenge = card(
                "Open a set challenge…",
                "The challenge.md of a challenge or a lab that your instructor gave you.",
                "",
                openOwn);
        addSection("More", "", List.of(practice, setDrill, setChallenge));
    }

    private String status(Challenge challenge) {
        return ChallengeSession.cardStatus(challenge, shell.store());
    }

    @Override
    public List<Node> tools() {
        return List.of(Nodes.button("Mark a class…", this::markAClass, "quiet"));
    }

    private void markAClass() {
        Stream<MarkingScreen.Work> each = Stream.of(RecentFiles.challenges(shell.store()), challenges, problemSets)
                .flatMap(List::stream)
                .map(MarkingScreen.Work::new);
        shell.push(new MarkingScreen(
                Stream.concat(each, Stream.of(new MarkingScreen.Work(null))).toList(), shell));
    }

    private void openFolder(Folder folder) {
        shell.attempt(() -> shell.push(new ChallengeScreen(ChallengeReader.read(folder), shell)));
    }

    private void open(int index) {
        ChallengeScreen screen = new ChallengeScreen(challenges.get(index), shell);
        shell.push(index + 1 < challenges.size() ? screen.followedBy(() -> open(index + 1)) : screen);
    }

    private boolean isNext(int index) {
        return index
                == challenges.stream().takeWhile(one -> !status(one).isEmpty()).count();
    }
}
