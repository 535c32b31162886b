package retrystorm.teaching.edition;

import java.util.List;
import retrystorm.format.Folder;
import retrystorm.format.ForwardingFolder;
import retrystorm.format.Picture;

/**
 * Copies into a page exactly the files that are read through it. Readers get the {@link Redaction}, so a picture that
 * only a speaker's note uses is never copied.
 */
record CopyingFolder(Folder source, PackedFolder copy) implements ForwardingFolder {

    @Override
    public String id() {
        return copy.id();
    }

    @Override
    public Folder builtIn() {
        return new CopyingFolder(source.builtIn(), new PackedFolder(copy.pack(), PackedFolder.BUILT_IN));
    }

    @Override
    public Folder child(String name) {
        return new CopyingFolder(source.child(name), new PackedFolder(copy.pack(), copy.path() + "/" + name));
    }

    @Override
    public String read(String name) {
        if (!copy.has(name)) {
            copy.pack().put(copy.key(Pack.FILE, name), Redaction.of(source, name));
        }
        return copy.read(name);
    }

    @Override
    public Picture picture(String name) {
        Picture picture = source.picture(name);
        copy.pack().put(copy.key(Pack.PICTURE, name), picture.width() + " " + picture.height() + " " + picture.uri());
        return picture;
    }

    @Override
    public List<Folder> folders() {
        return source.folders().stream().map(folder -> child(folder.name())).toList();
    }
}
