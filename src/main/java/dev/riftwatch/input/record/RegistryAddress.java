package dev.riftwatch.input.record;

import dev.riftwatch.event.Parameter;
import dev.riftwatch.event.UserException;
import java.io.Serializable;
import java.net.URI;
import java.net.URISyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Where a schema registry is. Only the URL is ever printed.
 *
 * @param url without credentials or a closing slash
 * @param credentials {@code user:password}
 */
public record RegistryAddress(String url, @Nullable String credentials) implements Serializable {
  /** Holds an address whose password must stay out of the job graph. */
  private static final String VARIABLE = "RIFTWATCH_SCHEMA_REGISTRY";

  /** Reads {@code https://[user:password@]host[:port][/path]}. */
  public static RegistryAddress parse(String text) {
    try {
      URI uri = new URI(text);
      if (uri.getHost() != null && String.valueOf(uri.getScheme()).matches("https?")) {
        String url = text.replace(uri.getRawUserInfo() + "@", "").replaceFirst("/+$", "");
        return new RegistryAddress(url, uri.getUserInfo());
      }
    } catch (URISyntaxException e) {
      // Its message would quote the password.
    }
    throw new UserException(
        Parameter.SCHEMA_REGISTRY
            + " takes a URL such as https://user:password@registry:8081, with special"
            + " characters in the password percent-encoded");
  }

  @Override
  public String toString() {
    return url;
  }

  private Object writeReplace() {
    return equals(new InEnvironment(url).readResolve()) ? new InEnvironment(url) : this;
  }

  /** An address whose credentials each process finds in its own environment. */
  private record InEnvironment(String url) implements Serializable {
    private Object readResolve() {
      String given = System.getenv(VARIABLE);
      RegistryAddress found = given == null || given.isEmpty() ? null : parse(given);
      return found != null && found.url.equals(url) ? found : new RegistryAddress(url, null);
    }
  }
}
