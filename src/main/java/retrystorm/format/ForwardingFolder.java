package retrystorm.format;

import java.util.List;

/** A view of another folder, which overrides only what differs. */
public interface ForwardingFolder extends Folder {
    Folder source();

    @Override
    default String name() {
        return source().name();
    }

    @Override
    default String id() {
        return source().id();
    }

    @Override
    default Folder builtIn() {
        return source().builtIn();
    }

    @Override
    default boolean isBuiltIn() {
        return source().isBuiltIn();
    }

    @Override
    default Folder child(String name) {
        return source().child(name);
    }

    @Override
    default boolean has(String name) {
        return source().has(name);
    }

    @Override
    default Picture picture(String name) {
        return source().picture(name);
    }

    @Override
    default String describe(String name) {
        return source().describe(name);
    }

    @Override
    default List<String> files() {
        return source().files();
    }

    @Override
    default List<Folder> folders() {
        return source().folders();
    }
}
