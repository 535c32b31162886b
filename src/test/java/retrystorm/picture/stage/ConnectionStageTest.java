package retrystorm.picture.stage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import retrystorm.Cases;
import retrystorm.picture.story.Narrator;
import retrystorm.scenario.Owner;

/** What the stage and the sentence say of handshakes and failovers. */
class ConnectionStageTest {
    @Test
    void handshakesTakeTheirShareOfEachWorker() {
        Staged storm = Staged.at(Cases.example("handshakes", "variation=0"), 45);
        assertThat(storm.frame().snapshot().service(Owner.service("api")).workers())
                .hasSize(8)
                .allSatisfy(worker -> assertThat(worker.handshake()).isCloseTo(0.75, within(1e-6)));
        assertThat(storm.words())
                .contains("Handshakes are 75% of its work")
                .anyMatch(text -> text.startsWith("New connections: "));
    }

    @Test
    void aFailoverSaysWhetherItIsInUse() {
        assertThat(Staged.at(Cases.example("failover"), 15).words()).contains("Failover, if east fails");
        Staged outage = Staged.at(Cases.example("failover"), 26);
        assertThat(outage.words()).contains("Failing over from east");
        assertThat(Narrator.describe(outage.frame()).text()).contains("fail over to west", "can handle 100");
    }

    @Test
    void aSystemWithoutThemShowsNeither() {
        assertThat(Staged.at(Cases.example("restart"), 15).words())
                .noneMatch(text -> text.matches(".*(Handshakes|connections|Failover).*"));
    }
}
