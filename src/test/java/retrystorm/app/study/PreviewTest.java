package retrystorm.app.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import retrystorm.experiment.jobs.Runner;
import retrystorm.files.disk.BuiltIn;
import retrystorm.picture.chart.Thumbnail;
import retrystorm.teaching.lesson.Lesson;
import retrystorm.teaching.lesson.LessonProgress;
import retrystorm.teaching.lesson.LessonReader;

class PreviewTest {
    private static LessonProgress progress(Lesson lesson, boolean done) {
        return new LessonProgress(lesson, 0, done, List.of(), 0);
    }

    @Test
    void theStormIsNotPicturedUntilItHasBeenPredicted() {
        Lesson storm = LessonReader.read(BuiltIn.LIBRARY.course().get(1));

        Thumbnail before = Preview.of(progress(storm, false)).simulate(Runner.UNSTOPPABLE);
        Thumbnail after = Preview.of(progress(storm, true)).simulate(Runner.UNSTOPPABLE);

        assertThat(before.withheld()).isTrue();
        assertThat(before.chart().top()).isLessThan(2 * before.chart().anchor());
        assertThat(after.withheld()).isFalse();
        assertThat(after.chart().top()).isGreaterThan(2 * after.chart().anchor());
    }

    @Test
    void theNextLessonFollowsTheLastThatIsDoneAndThenThoseThatWereSkipped() {
        Lesson any = LessonReader.read(BuiltIn.LIBRARY.course().get(0));
        LessonProgress open = progress(any, false);
        LessonProgress done = progress(any, true);

        assertThat(LessonProgress.next(List.of(open, open))).isZero();
        assertThat(LessonProgress.next(List.of(open, done, open))).isEqualTo(2);
        assertThat(LessonProgress.next(List.of(done, open, done))).isEqualTo(1);
        assertThat(LessonProgress.next(List.of(done, done))).isEqualTo(-1);
    }
}
