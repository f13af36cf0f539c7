package dev.riftwatch.flink.message;

import dev.riftwatch.event.Result;
import dev.riftwatch.json.RecordJson;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.SimpleTypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * Writes a result as its published JSON, which every later release reads. Users' savepoints name
 * the class of its snapshot, so that must not move.
 */
public final class ResultSerializer extends TypeSerializer<Result> {
  private static final long serialVersionUID = 1L;

  @Override
  public boolean isImmutableType() {
    return true;
  }

  @Override
  public @Nullable Result createInstance() {
    return null;
  }

  @Override
  public Result copy(Result from) {
    return from;
  }

  @Override
  public Result copy(Result from, Result reuse) {
    return from;
  }

  @Override
  public int getLength() {
    return -1;
  }

  @Override
  public void serialize(Result result, DataOutputView out) throws IOException {
    byte[] json = RecordJson.write(result);
    out.writeInt(json.length);
    out.write(json);
  }

  @Override
  public Result deserialize(DataInputView in) throws IOException {
    byte[] json = new byte[in.readInt()];
    in.readFully(json);
    return (Result) RecordJson.read(json);
  }

  @Override
  public Result deserialize(Result reuse, DataInputView in) throws IOException {
    return deserialize(in);
  }

  @Override
  public void copy(DataInputView in, DataOutputView out) throws IOException {
    int length = in.readInt();
    out.writeInt(length);
    out.write(in, length);
  }

  @Override
  public TypeSerializer<Result> duplicate() {
    return this;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ResultSerializer;
  }

  @Override
  public int hashCode() {
    return ResultSerializer.class.getName().hashCode();
  }

  @Override
  public TypeSerializerSnapshot<Result> snapshotConfiguration() {
    return new Configuration();
  }

  /** What a savepoint says of this serializer. */
  public static final class Configuration extends SimpleTypeSerializerSnapshot<Result> {
    public Configuration() {
      super(ResultSerializer::new);
    }
  }
}
