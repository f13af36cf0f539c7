package dev.riftwatch.dashboard;

import dev.riftwatch.event.Parameter;
import dev.riftwatch.event.UserException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import org.jspecify.annotations.Nullable;

/**
 * Where the dashboard listens, and for whom. Only a loopback address may go without a token.
 *
 * @param port 0 for any that is free
 * @param token what every request must present
 */
public record Listen(String host, int port, @Nullable String token) {
  public static final String LOOPBACK = "127.0.0.1";
  public static final int DEFAULT_PORT = 8080;
  public static final String TOKEN_VARIABLE = "RIFTWATCH_DASHBOARD_TOKEN";

  private static final int MIN_TOKEN_LENGTH = 16;
  private static final int MAX_PORT = 65_535;

  public Listen {
    if (port < 0 || port > MAX_PORT) {
      throw new UserException(Parameter.PORT + " must be from 0 to " + MAX_PORT);
    }
    if (!resolve(host).isLoopbackAddress() && token == null) {
      throw new UserException(
          "listening on %s would show members' names to the network: set %s to a secret, such as the output of `openssl rand -hex 16`"
              .formatted(host, TOKEN_VARIABLE));
    }
    if (token != null && !token.matches("\\p{Graph}{" + MIN_TOKEN_LENGTH + ",}")) {
      throw new UserException(
          "the token must be at least %d ASCII characters, with no blanks"
              .formatted(MIN_TOKEN_LENGTH));
    }
  }

  public static Listen onLoopback(int port) {
    return new Listen(LOOPBACK, port, null);
  }

  /** The host as a URL writes it. */
  String urlHost() {
    return host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
  }

  private static InetAddress resolve(String host) {
    try {
      if (host.isBlank()) {
        // Java would take this for loopback, and the server for every interface.
        throw new UnknownHostException();
      }
      return InetAddress.getAllByName(host)[0];
    } catch (UnknownHostException e) {
      throw new UserException(
          Parameter.HOST + " '" + host + "' is not an address or a known name", e);
    }
  }

  /** Leaves out the token. */
  @Override
  public String toString() {
    return urlHost() + ":" + port;
  }
}
