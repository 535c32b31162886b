package retrystorm.scenario;

import retrystorm.param.Parameter;
import retrystorm.param.Settings;

/** A value for the parameter at an address. */
public record Assignment<T>(Address<T> address, T value) {
    public Parameter<T> parameter() {
        return address.parameter();
    }

    public Settings applyTo(Settings settings) {
        return settings.with(parameter(), value);
    }

    public String printedValue() {
        return parameter().type().print(value);
    }

    public String shownValue() {
        return parameter().type().show(value);
    }
}
