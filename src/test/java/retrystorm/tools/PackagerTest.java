package retrystorm.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.module.ModuleDescriptor.Version;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PackagerTest {
    @Test
    void releasesKeepTheirOrderOnMacOs() {
        List<String> versions = Stream.of("0.1.1", "0.2.0", "0.10.0", "1.0.0", "9.0.0")
                .map(Packager::forMacOs)
                .toList();

        assertThat(versions).startsWith("1.1.1").endsWith("10.0.0");
        assertThat(versions.stream().map(Version::parse).toList()).isSorted();
    }
}
