package retrystorm.postmortem.inference;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import retrystorm.config.ConfigFile;
import retrystorm.param.Settings;
import retrystorm.policy.Backoff;
import retrystorm.postmortem.incident.ConfiguredRetries;
import retrystorm.postmortem.incident.Incident;
import retrystorm.postmortem.incident.IncidentFiles;
import retrystorm.postmortem.incident.OutageCause;
import retrystorm.scenario.CallParameters;

class ConfiguredRetriesTest {
    private static final ConfiguredRetries REAL =
            ConfiguredRetries.of(ConfigFile.read("""
            password: hunter2
            resilience4j.retry.instances.stock: {maxAttempts: 6, waitDuration: 70ms}
            """, "secret.yml").choose(null));

    private static Settings policy(String answers) {
        Incident incident =
                IncidentFiles.read("incident: Ours\n" + answers, "ours.yaml").with(REAL);
        return new CallerRetryPolicy(incident, OutageCause.RETRIES, new UnknownValueSampler(incident, 1)).policy(1);
    }

    @Test
    void realSettingsFillInWhatWasNotAnswered() {
        Settings policy = policy("library: envoy");
        assertThat(policy.get(CallParameters.ATTEMPTS)).isEqualTo(6);
        assertThat(policy.get(CallParameters.BASE)).isEqualTo(0.07);
        assertThat(policy.get(CallParameters.BACKOFF)).isEqualTo(Backoff.FIXED);
    }

    @Test
    void anAnswerComesFirst() {
        assertThat(policy("retries: few").get(CallParameters.ATTEMPTS)).isBetween(2.0, 3.0);
        assertThat(policy("retries: few").get(CallParameters.BASE)).isEqualTo(0.07);
        assertThat(policy("waiting: backoff").get(CallParameters.BACKOFF)).isEqualTo(Backoff.EXPONENTIAL);
    }

    @Test
    void onlyTheRetryValuesAreSaved() {
        Incident incident = Incident.UNKNOWN.with(REAL);
        String saved = IncidentFiles.write(incident);
        assertThat(saved).contains("attempts: 6").doesNotContain("retries:", "hunter2", "secret", "stock");
        assertThat(IncidentFiles.read(saved, "ours.yaml")).isEqualTo(incident);
    }
}
